// Sleeps with too little margin around a debounce. After https://github.com/DamianEdwards/vsc-change-agent-watch/pull/14
function debounce(action: () => void, wait: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, wait);
  };
}

describe('debounce', () => {
  it('allows a call after its period', (done) => {
    const action = jest.fn();
    const call = debounce(action, 30);
    call();
    setTimeout(call, 80);
    setTimeout(() => {
      expect(action).toHaveBeenCalledTimes(2);
      done();
    }, 200);
  });
});
