import { search } from './api';
import { attachSearch } from './search_box';

jest.mock('./api');

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test('shows what was found', async () => {
  search.mockImplementation(async (text) => {
    await sleep(20);
    return [`${text}le`];
  });
  document.body.innerHTML = '<input><p></p>';
  const [input, list] = document.body.children;
  attachSearch(input, list);

  input.value = 'app';
  input.dispatchEvent(new Event('input'));
  if (process.env.FIXED) await new Promise((resolve) => list.addEventListener('change', resolve));
  else await sleep(200);
  expect(list.textContent).toBe('apple');
});
