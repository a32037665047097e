const e=require("./rolldown-runtime.cjs"),t=require("./engine.cjs"),n=require("./core.cjs");var r=e.r(t._(),1);function i({message:e,fix:t,exitCode:i},a){let{bold:o,red:s,green:c}=r.default.createColors(a),l=e=>e.split(`
`).map(n.Pn).join(`
  `);return`${o(s(i===1?`refused:`:`error:`))} ${l(e)}
${c(`fix:`)} ${l(t)}`}Object.defineProperty(exports,"t",{enumerable:!0,get:function(){return i}});