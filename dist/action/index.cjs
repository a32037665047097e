require('./action.minified');
