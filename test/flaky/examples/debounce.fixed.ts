// Sleeps with too little margin around a debounce. After https://github.com/DamianEdwards/vsc-change-agent-watch/pull/14
function debounce(action: () => void, wait: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, wait);
  };
}

describe('debounce', () => {
  it('allows a call after its period', async () => {
    const action = jest.fn();
    const call = debounce(action, 30);
    for (let round = 0; round < 2; round++) {
      await new Promise((resolve) => {
        action.mockImplementationOnce(resolve);
        call();
      });
    }
    expect(action).toHaveBeenCalledTimes(2);
  });
});
