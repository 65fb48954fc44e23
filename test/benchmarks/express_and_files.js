// A search of this would spend nearly all its time on loading, if each run did that afresh.
const express = require('express');
const { readFile } = require('node:fs');

express().get('/', (_request, response) => response.send('Hello'));
for (const name of ['a', 'b', 'c', 'd', 'e']) readFile(__filename, () => console.log(name));
