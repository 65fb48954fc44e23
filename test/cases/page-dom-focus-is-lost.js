// hosts: browser
const sleep = () => new Promise((resolve) => setTimeout(resolve, 60));
async function main() {
  for (const [how, lose] of Object.entries({
    removed: (field) => field.remove(),
    hidden: (field) => field.setAttribute('hidden', ''),
    disabled: (field) => field.setAttribute('disabled', ''),
  })) {
    const field = document.body.appendChild(document.createElement('input'));
    field.onblur = () => console.log('blur');
    field.focus();
    lose(field);
    console.log(how, document.activeElement.localName);
    await sleep();
    console.log('later', document.activeElement.localName);
  }
}
main();
