<script>
  import { onDestroy, onMount } from 'svelte';

  const { name } = $props();
  onMount(() => console.log('mounted', name));
  onDestroy(() => console.log('destroyed', name));
</script>

<p>{name}</p>
