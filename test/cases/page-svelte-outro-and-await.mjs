// hosts: browser
// Input: click button
// When is a component with a transition destroyed, and when does an await block show its result?
import { mount } from 'svelte';
import App from './parts/Toggle.svelte';

mount(App, { target: document.body });
console.log('mount returns');
