<script>
  import { flushSync, onMount, tick } from 'svelte';

  let count = $state(0);
  let button;
  const shown = () => button?.textContent ?? 'nothing';
  $effect.pre(() => console.log('pre', count, 'sees', shown()));
  $effect(() => console.log('effect', count, 'sees', shown()));
  onMount(() => console.log('onMount'));

  async function add() {
    count++;
    console.log('handler sees', shown());
    queueMicrotask(() => console.log('job sees', shown()));
    await tick();
    console.log('tick sees', shown());
    flushSync(() => count++);
    console.log('flushSync sees', shown());
  }
</script>

<button bind:this={button} onclick={add}>{count}</button>
