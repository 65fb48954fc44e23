// hosts: browser
// Input: click input, key a
// Why does a parent's own listener run before a child's onclick? Is a binding updated before oninput?
import { mount } from 'svelte';
import App from './parts/Field.svelte';

mount(App, { target: document.body });
console.log('mount returns');
