<script>
  import { fade } from 'svelte/transition';
  import Child from './Child.svelte';

  let isShown = $state(true);
  const report = (event) => console.log(event.type);
</script>

<button onclick={() => (isShown = false)}>Hide</button>
{#if isShown}
  <div transition:fade={{ duration: 60 }} onoutrostart={report} onoutroend={report}>
    {#await Promise.resolve('ready')}<Child name="waiting" />{:then name}<Child {name} />{/await}
  </div>
{/if}

<style>
  div { color: red; }
</style>
