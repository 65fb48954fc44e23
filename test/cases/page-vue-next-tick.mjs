// hosts: browser
// What does nextTick see, and when do the three kinds of watcher run?
import { createApp, h, nextTick, onMounted, onUpdated, ref, watch } from 'vue';

const count = ref(0);
const shown = () => document.querySelector('p').textContent;

createApp({
  setup() {
    for (const flush of ['post', 'pre', 'sync']) watch(count, () => console.log(flush, 'watcher sees', shown()), { flush });
    onMounted(() => console.log('mounted', shown()));
    onUpdated(() => console.log('updated', shown()));
    return () => h('p', [count.value, h('svg', [h('circle', { r: count.value, class: 'dot' })])]);
  },
}).mount(document.body.appendChild(document.createElement('div')));

nextTick(() => console.log('nextTick before the change sees', shown()));
count.value++;
nextTick(() => console.log('nextTick after the change sees', shown()));
Promise.resolve().then(() => console.log('promise sees', shown()));
count.value++;
