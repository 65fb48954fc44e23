console.log('script', document.currentScript.src.split('?')[1]);
