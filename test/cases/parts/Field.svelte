<script>
  let text = $state('');
  const loud = $derived(text.toUpperCase());
  $effect(() => console.log(`effect "${loud}"`));

  function listen(node) {
    node.addEventListener('click', () => console.log('listener on the parent'));
  }
</script>

<svelte:window onclick={() => console.log('window')} />

<div use:listen>
  <input bind:value={text} onclick={() => console.log('onclick')} oninput={() => console.log(`oninput "${text}"`)} />
  {#each loud as letter}<b {@attach () => console.log('attached', letter)}>{letter}</b>{/each}
</div>
