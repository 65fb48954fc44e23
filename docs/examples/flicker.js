const note = document.body.appendChild(document.createElement('p'));
note.textContent = 'Loading';
setTimeout(() => {
  note.textContent = 'Done';
});
