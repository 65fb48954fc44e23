export const search = (text) => fetch(`/search?q=${text}`).then((response) => response.json());
