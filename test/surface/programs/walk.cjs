// Walks from each root through all that `surface`, the host's recording, leads to, and lists what is missing here.
module.exports = function walk(roots, surface) {
  // It and its kin exist only once a source has named one.
  void RegExp.$1;
  const faults = [];
  const seen = new Set();
  const queue = roots.map(([owner, object]) => ({ owner, object, path: owner }));

  function check({ owner, object, path }, name, kind, detail) {
    if (name === '^') {
      if (owner.endsWith('.prototype')) queue.push({ owner: detail, object, path: `${path}^` });
      return;
    }
    if (!(name in object)) faults.push(`${path} lacks ${name}`);
    // A prototype's getters need an instance.
    else if (kind === '(' || (kind === ':' && !path.includes('.prototype'))) {
      const value = object[name];
      if (typeof value !== (kind === '(' ? 'function' : 'object')) faults.push(`${path}.${name} is ${typeof value}`);
      else if (detail && value) {
        queue.push({ owner: detail, object: value, path: `${path}.${name}` });
        if (kind !== '(' || !value.prototype) return;
        queue.push({ owner: `${detail}.prototype`, object: value.prototype, path: `${path}.${name}.prototype` });
      }
    }
  }

  for (const place of queue) {
    // Each instance and subclass must have the members of a prototype, wherever ours come from.
    const key = place.path.endsWith('.prototype') ? place.owner : `${place.owner} ${place.path.replace(/\^+$/, '')}`;
    const once = place.owner.endsWith('.prototype') ? key : place.owner;
    if (!surface[place.owner] || seen.has(once)) continue;
    seen.add(once);
    for (const [name, entry] of Object.entries(surface[place.owner])) check(place, name, entry[0], entry.slice(1));
  }
  return { faults, visited: seen.size };
};
