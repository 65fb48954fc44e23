// hosts: browser
const dialog = document.body.appendChild(document.createElement('dialog'));
dialog.onclose = () => console.log('close');
dialog.showModal();
requestAnimationFrame(() => {
  setTimeout(() => console.log('timer before'));
  dialog.close();
  setTimeout(() => console.log('timer after'));
});
