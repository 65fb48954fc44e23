import { search } from './api';

export function attachSearch(input, list) {
  let timer;
  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      list.textContent = (await search(input.value)).join();
      list.dispatchEvent(new Event('change'));
    }, 40);
  });
}
