// hosts: node10 node18 node browser
// "Why does my loop print 3 three times?"
for (var i = 0; i < 3; i++) setTimeout(function () { console.log('var', i); }, 10);
for (let j = 0; j < 3; j++) setTimeout(() => console.log('let', j), 10);
for (var k = 0; k < 3; k++) setTimeout((n) => console.log('argument', n), 10, k);
for (var m = 0; m < 3; m++) (function (n) { setTimeout(() => console.log('iife', n), 10); })(m);
console.log('loops done');
