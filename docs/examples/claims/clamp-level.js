let level = 0;
(function nest() {
  if (++level <= 7) setTimeout(nest);
})();
