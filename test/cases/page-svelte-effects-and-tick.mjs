// hosts: browser
// Input: click button
// When do $effect.pre, $effect and tick run after a change?
import { mount } from 'svelte';
import App from './parts/Counter.svelte';

mount(App, { target: document.body });
console.log('mount returns');
