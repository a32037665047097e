Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./rolldown-runtime.cjs"),t=require("./guard.cjs");let n=require("node:path");const r=require("./engine.cjs"),i=require("./view.cjs"),a=require("./identity.cjs"),o=require("./find.cjs");n=e.r(n,1);const s=e=>`'sha256-${t.Ur(`sha256`).update(e).digest(`base64`)}'`;function c(e,{script:t,style:n}){return`<!doctype html><!-- governance board -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${[`default-src 'none'`,`script-src ${s(t)}`,`style-src ${s(n)}`,`img-src data:`,`base-uri 'none'`,`form-action 'none'`,`require-trusted-types-for 'script'`].join(`; `)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Governance board</title>
<link rel="icon" href="data:,">
<style>${n}</style>
</head>
<body>
<noscript>The board needs JavaScript. "governance review" prints the same state as text.</noscript>
<script type="application/json" id="data">${JSON.stringify(e).replaceAll(`<`,`\\u003c`)}<\/script>
<script>${t}<\/script>
</body>
</html>
`}function l(e,n=2e4){if(e.length<=n)return{markdown:e};let r=e.lastIndexOf(`
`,n);return{markdown:r>n/2?e.slice(0,r):t.Aa(e,n),cut:!0}}const u=({summary:e,changes:t,rest:n,attachments:r=[]})=>[e,t,n,...r].reduce((e,t)=>e+(t?.markdown.length??0),0),d={markdown:``,cut:!0};function f(e){let{summary:t,changes:n,rest:r,attachments:i}=e;return{...e,summary:t&&l(t.markdown,200),changes:n&&d,rest:r&&d,attachments:i?.map(({file:e})=>({file:e,...d}))}}function p(e){let t=4e6;return Object.fromEntries(e.map(([e,n])=>(t-=u(n),[e,t<0?f(n):n])))}const m={kind:`board-files`,load:async()=>(await Promise.resolve().then(()=>require("./contents.cjs"))).wholeOf},h=({id:e,describedIn:t})=>({kind:`board-${e}`,async load(){let{contentsOf:e}=await Promise.resolve().then(()=>require("./contents.cjs"));return n=>e(n,t)}}),g=({files:e,source:n,around:r,path:i,format:a})=>e.proposal??(n?void 0:a.describedIn.files.map(e=>r.entry(`${i}/${e}`)).find(t.Wi)??e.plan),_=e=>t.mi(e)?e.declaredIn.filter(t=>t!==e.files.proposal):[];async function v(e,n){let i=e=>e.inArchive&&!t.mi(e),a=n.filter(i).map(e=>({...e,inArchive:!1}));return[...n.filter(e=>!i(e)),...await r.bt(e,a)]}function y({actor:e,step:n,stage:r}){return e===`human`?n?.action===`approve`||n?.action===`review`?0:1:t.pa(r)?3:2}async function b(e,n,{catalog:i,otherBranches:a},o){let s=[...await v(e,i.initiatives),...a],c=new Map;for(let[n,i]of t.Hi(s,e=>e.format))c.set(n,await r.Lt(e,h(n),i.map(g).filter(t.Wi)));let l=await r.Lt(e,m,s.flatMap(_)),u=t.cr(n.changes),f=e=>{let[n,r]=[g(e),_(e)],i=[n,...r].filter(t.Wi),a=i[0]?.path;if(a===void 0)return;let{value:o,problem:s}=(n&&c.get(e.format)?.(n))??{},f=r.map(e=>({file:e.path,...l(e).value??d})),p=({path:t,id:n})=>e.source?!/^[\da-f]+$/.test(n):u.has(t);return{file:a,...o,problem:s?.message,attachments:f.length>0?f:void 0,uncommitted:i.some(p)||void 0,symbolic:i.some(({kind:e})=>e===`link`)||void 0}},b=new Map(o.initiatives.map(e=>[r.J(e),y(e)])),x=s.flatMap(e=>{let t=f(e);return t?[[r.J(e),t]]:[]}).sort(([e],[t])=>(b.get(e)??0)-(b.get(t)??0)),S=new Set(o.proposals.map(r.J)),C=s.filter(t.mi).filter(e=>!S.has(r.J(e)));return{descriptions:p(x),closedTargets:Object.fromEntries(C.map(e=>[r.J(e),e.targets.map(({path:e,section:t,op:n})=>({path:e,section:t??null,op:n}))]))}}const x=/^(github\.com|[\w-]+\.ghe\.com)\/[\w.-]+\/[\w.-]+$/;async function S({git:e},t,n){let r=a.n(await e.ask([`remote`,`get-url`,`origin`])??``)??``;if(!x.test(r))return;let i=(...t)=>e.ask([`for-each-ref`,`--format=%(objectname)`,...t,`refs/remotes/origin`]),[o,s]=await Promise.all([i(),t&&i(`--count=1`,`--contains`,t)]),c=new Set(n.proposals.map(({source:e})=>e?.commit)),l=(o??``).split(`
`).filter(e=>c.has(e));return{url:`https://${r}`,commits:t&&s?[t,...l]:l}}async function C(e,t,r,i){let a=n.default.relative(n.default.dirname(t),e.root),o=a.split(n.default.sep).filter(Boolean).map(encodeURIComponent);return{worktree:n.default.isAbsolute(a)?void 0:[`.`,...o,``].join(`/`),github:await S(e,r,i)}}async function w(e){try{let t=await o.n(e,{deadline:Date.now()+3e4}),n=t.changes.map(e=>({...e,worktree:void 0}));return{collisions:{...t,changes:n,notices:[]},leftOut:t.notices.map(({message:e,fix:t})=>`${e} ${t}`)}}catch(e){if(!(e instanceof t.Ha))throw e;return{leftOut:[`Collisions in code are left out. ${e.message}`]}}}function T(e){let n=t.Oa.statSync(e,{throwIfNoEntry:!1});if(n&&(!n.isFile()||n.size!==0&&!t.Oa.readFileSync(e,`latin1`).startsWith(`<!doctype html><!-- governance board -->`)))throw new t.Ha(`${e} is ${n.isDirectory()?`a directory`:`not a board`}, so it was left as it is.`,`Give --out the name of a new file, such as board.html.`)}async function E(e){let{default:n}=await Promise.resolve().then(()=>require("./open.cjs"));await n(e).catch(n=>{throw new t.Ha(`The board is written, but no browser could be started: ${t.Ga(n)}`,`Open ${e} yourself.`)})}exports.t=l,exports.writeBoard=async function(e,a,{out:o,open:s,branches:l}){let u=n.default.resolve(a,o??n.default.join(e.gitDirectory,`governance`,`board.html`));o!==void 0&&T(u);let d=await r.Q(e),[f,p,{live:m,unknown:h},{collisions:g,leftOut:_}]=await Promise.all([r.et(e,d,{document:!0,branches:l}),e.branch(),i.t(e),w(e)]),v=await r.$(e,d,f,{begun:!0}),{head:y,changes:x}=d.comparison,[S,D]=await Promise.all([b(e,d.comparison,f,v),C(e,u,y,v)]),O={name:n.default.basename(e.root),branch:p,commit:y,writtenAt:new Date().toISOString(),edited:x.some(({after:t})=>n.default.join(e.root,t?.path??``)!==u),report:v,descriptions:S.descriptions,closedTargets:S.closedTargets,links:D,collisions:g,collisionsIncomplete:_.length>0||void 0,live:m&&Object.assign({},m,{store:void 0}),liveUnknown:h!==void 0||void 0};return t.Oa.mkdirSync(n.default.dirname(u),{recursive:!0}),t.Oa.writeFileSync(u,c(O,{script:'(function(){var ue=Object.defineProperty,e=(e,t)=>{let n=Object.setPrototypeOf({},null);for(var r in e)ue(n,r,{get:e[r],enumerable:!0});return t&1||ue(n,Symbol.toStringTag,{value:`Module`}),t&2?n:Object.preventExtensions(n)};function fr(e,t,n){let r=e.get(t);return r===void 0&&e.set(t,r=n()),r}function Q(e,t){let n=new Map;for(let r of e)fr(n,t(r),()=>[]).push(r);return n}let i=e=>[...new Set(e)],a=e=>e!=null;function o(e){let t;return()=>(t??={value:e()}).value}let s=/(?<![\\u0300-\\uFFFF])[\\u0300-\\uFFFF]{1000}/;function c(e){for(let t=500;t<e.length;t+=500)if(e.charCodeAt(t)>=768&&e.charCodeAt(t-500)>=768)return s.test(e);return!1}let l=e=>c(e)?e.replace(/(?:(?!\\u034F)\\p{Grapheme_Extend}|\\p{Mc}){1,1000}/gu,e=>e.length<1e3?e:`${e}\u034F`):e;function u(e){return/^[ -~\\u2010-\\u2027\\u2190-\\u21FF]*$/.test(e)?e.toLowerCase().replace(/[^a-z\\d]+/g,``):l(e).normalize(`NFKC`).toLowerCase().replace(/[^\\p{L}\\p{N}]+/gu,``)}let d=(e,t,n=`${t}s`)=>`${e} ${e===1?t:n}`;function f(e,{most:t=3,joiner:n=`and`}={}){let r=e.length>t+1?[...e.slice(0,t),`${e.length-t} more`]:e;return r.length<2?r.join(``):`${r.slice(0,-1).join(`, `)} ${n} ${r.at(-1)??``}`}let p=(e,t)=>e.length>t?`${e.slice(0,t-1).replace(/[\\uD800-\\uDBFF]$/,``)}\u2026`:e,m=e=>e.replace(/[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]/gu,e=>e===`	`?`  `:`\\\\u${e.charCodeAt(0).toString(16).padStart(4,`0`)}`),h=e=>/^[\\w./:@=+-]+$/.test(e)?e:`\'${e.replaceAll(`\'`,`\'\\\\\'\'`)}\'`,g=(e,t)=>t===``||e.startsWith(t)&&(e.length===t.length||e[t.length]===`/`);function _(e){let t=[];for(let n=e.lastIndexOf(`/`);n>0;n=e.lastIndexOf(`/`,n-1))t.push(e.slice(0,n));return t}let v=e=>e.slice(e.lastIndexOf(`/`)+1),y=e=>e.conflictsWithBase.length+e.numbersTakenOnBase.length>0,b=([e,t])=>[t,e],x=e=>({...e,sides:b(e.sides),places:e.places.map(b)});function S(e,t){return t.between[0]===e?t:{...t,between:b(t.between),files:t.files.map(x),numbers:t.numbers.map(e=>({...e,path:e.takenBy,takenBy:e.path}))}}function C(e,t){let n=t.filter(({between:t})=>t.includes(e)).map(t=>S(e,t)),r=({files:e,numbers:t})=>e[0]?.sides[0].path??t[0]?.path??``;return[...Q(n,e=>`${e.kind} ${r(e)}`).values()].map(e=>{let[t,...n]=e,i=t.files[0]?.places[0]?.[0].line;return{path:r(t),line:i,kind:t.kind,routine:t.routine,collisions:[t,...n]}}).sort((e,t)=>Number(e.routine)-Number(t.routine)||Number(t.kind===`number`)-Number(e.kind===`number`))}let w=({collisions:e})=>e.map(({between:e})=>e[1]),ee={edits:`edits it`,adds:`adds it`,deletes:`deletes it`,moves:`moves it`,touches:`moves its folder`};function te([e,t],{sides:[n,r]}){return n.action===r.action?`${e} and ${t} ${{edits:`change`,adds:`add`,deletes:`delete`,moves:`move`,touches:`change`}[n.action]} it in different ways.`:`${e} ${ee[n.action]}, and ${t} ${ee[r.action]}.`}let T=({line:e,count:t})=>t===0?`no lines here, at line ${e}`:t===1?`line ${e}`:`lines ${e}-${e+t-1}`,E=({number:e,path:t,takenBy:n},r)=>`${v(t)} takes the number ${e}, which ${v(n)} has on ${r}.`,ne=({free:e})=>`Renumber it to ${e}.`;function re({changes:e,collisions:t,order:n}){let r=new Map(e.map(e=>[e.name,e])),i=n.flatMap(e=>r.get(e)??[]),a=i.filter(e=>!y(e)),o=new Set(t.flatMap(({between:e})=>e)),s=Q(t.filter(e=>e.cleanIfFirst!==e.first),({between:e,first:t})=>e[+(e[0]===t)]),c=new Map;for(let{between:e,files:n}of t)for(let{path:t}of n)fr(c,t,()=>new Set).add(e[0]).add(e[1]);return{free:a.filter(({name:e})=>!o.has(e)),first:a.filter(({name:e})=>o.has(e)&&!s.has(e)),later:i.filter(({name:e})=>s.has(e)).map(e=>({change:e,hotspots:C(e.name,s.get(e.name)??[])})),behind:i.filter(y),inOneOrder:t.filter(({first:e,cleanIfFirst:t})=>t===e).map(e=>S(e.first,e)),busiest:[...c].map(([e,t])=>({path:e,changes:t.size})).filter(e=>e.changes>2).sort((e,t)=>t.changes-e.changes)}}function D(e,t){let{changes:n,collisions:r,landed:i,notices:a}=e,o=t(e.base),s=(i.length>0?` ${o} already has the work of ${f(i.map(t))}.`:``)+(a.length>0?` Not everything could be compared.`:``);if(n.length===0)return`No change is waiting to be merged into ${o}.${s}`;let c=new Set(r.flatMap(({between:e})=>e)).size,l=n.filter(y).length;if(n.length===1&&l===1)return`1 change for ${o}: it must be updated from there first.${s}`;let u=[c>0?`${c} collide with each other`:n.length>1?`no two collide`:`it has no rival`,...l>0?[`${l} must be updated from ${o} first`]:[]];return`${d(n.length,`change`)} for ${o}: ${f(u,{joiner:`and`})}.${s}`}let O=({slug:e,source:t})=>t?`${e} (${t.label})`:e,k=({path:e,source:t})=>`${e} ${t?.label??``}`,ie=e=>f(e.map(O),{most:6});function A(e){let t=new Map,n=(e,n,r)=>void fr(t,k(e),()=>({centre:e,clashes:[]})).clashes.push({rival:n,id:r});for(let{id:t,proposals:r}of e)for(let e of r.filter(({kind:e})=>e===`conflict`))for(let r of e.rivals)n(e,r,t),n(r,e,t);let r=new Set,i=(e,t)=>`${k(e)}\\0${t}`;return[...t.values()].sort((e,t)=>t.clashes.length-e.clashes.length).flatMap(({centre:e,clashes:t})=>{let n=t.filter(({rival:t,id:n})=>!r.has(i(e,n))||!r.has(i(t,n)));if(n.length===0)return[];for(let{rival:t,id:a}of n)r.add(i(e,a)).add(i(t,a));let a=[...new Map(n.map(({rival:e})=>[k(e),e])).values()],o=[...new Set(n.map(({id:e})=>e))];return{title:`Decide on ${O(e)}, which conflicts on ${o.length>1?d(o.length,`target`):o.join()}`,detail:`with ${ie(a)}`,about:[e,...a],conflict:!0}})}function j(e,t,n){let[r,i]=e;if(!r)return[];let a=n!==void 0&&e.length<=12,o=i||r.step?.action===`approve`||r.step?.action===`refresh`?void 0:r.step?.command,s=a?`governance ${n} ${e.map(({slug:e})=>h(e)).join(` `)}`:o??void 0,c=e.map(({slug:e,path:t})=>({slug:e,path:t}));return[{title:t(e.length),detail:ie(c),command:s,about:c}]}function ae({initiatives:e,proposals:t,groups:n}){let r=A(n),i=new Set(r.flatMap(({about:e})=>e.map(k))),a=new Map(t.filter(({source:e})=>!e).map(e=>[e.path,e])),o=Q(e.filter(({actor:e,step:t})=>e===`human`||e&&t?.action===`apply`),({step:e})=>e?.action),s=e=>o.get(e)??[],c=e=>s(e).filter(e=>!i.has(k(e))),l=Q(c(`approve`),({path:e})=>a.get(e)?.risk),u=(e,t=``)=>d(e,`${t} proposal`.trim()),f=t.filter(e=>e.source&&e.status===`pending`&&!i.has(k(e)));return[...r,...j(s(`decline`),e=>`Decline ${u(e)}: already done, reverted, or built on a declined one`),...j(s(`close`),e=>`Close ${u(e)} whose deletions have landed`),...j(s(`repair`),e=>`Have ${u(e)} repaired`),...j(c(`resolve`),e=>`Correct the dependencies of ${u(e)}`),...j(s(`refresh`),e=>`Send back ${u(e,`stale`)} to be refreshed`),...j(s(`integrate`),e=>`Check and integrate ${d(e,`finished initiative`)}`),...j(s(`archive`),e=>`Check and archive ${d(e,`finished change`)}`),...j(s(`apply`),e=>`Apply ${u(e,`approved`)}, or leave that to an agent`),...j(l.get(`additive`)??[],e=>`Approve ${u(e,`additive`)}${e>1?` as one batch`:``}`,`approve`),...j(l.get(`evolutionary`)??[],e=>`Read ${u(e,`evolutionary`)}, by target`),...j(l.get(`structural`)??[],e=>`Read ${u(e,`structural`)}, each alone`),...[...Q(c(`review`),({path:e})=>a.get(e)?.formatName)].flatMap(([e,t])=>j(t,t=>`Review ${u(t,e)} with no conflict`)),...f.length>0?[{title:`Read ${u(f.length)} not merged yet`,detail:ie(f),about:f}]:[]]}function oe({proposals:e,groups:t}){if(e.length===0)return`There are no open proposals.`;let n=e=>t.filter(t=>t.kind===e).length,r=e.filter(({source:e})=>e).length,i=n(`conflict`)+n(`overlap`)>0?`Conflicts on ${d(n(`conflict`),`target`)}, overlaps on ${n(`overlap`)}.`:`No conflicts or overlaps.`;return`${d(e.length,`open proposal`)}${r>0?` (${r} from elsewhere)`:``}. ${i}`}let se=[`needs-research`,`needs-proposal`,`needs-review`,`needs-plan`,`ready-to-start`,`in-flight`,`ready-to-integrate`,`integrated`,`archived`],ce=e=>e===`integrated`||e===`archived`,le={"needs-research":`agent`,"needs-proposal":`agent`,"needs-review":`human`,"needs-plan":`agent`,"ready-to-start":`agent`,"in-flight":null,"ready-to-integrate":`human`,integrated:null,archived:null},t=[`additive`,`evolutionary`,`structural`];function de(e){return e instanceof Node?[e]:typeof e==`string`||typeof e==`number`?e===``?[]:[m(String(e))]:e?e.flatMap(de):[]}function M(e,t=``,...n){let r=document.createElement(e);return t&&(r.className=t),r.append(...de(n)),r}let N=(e,t)=>Object.assign(e,t),P=(e,t,...n)=>N(M(`button`,e,n),{type:`button`,onclick:t});function fe(e){let t=document.getElementById(e);t?.scrollIntoView(),t?.focus({preventScroll:!0})}let F=e=>e.toLocaleString(`en`),pe=e=>innerWidth<760&&e<1/0?Math.min(e,6):e;function I(e,t,n,r){let i=(n,a)=>{let o=t.length-n<=a+1?t.length:n+a,s=t.slice(n,o).map(r);if(o===t.length)return s;let c=M(e.matches(`ul, ol`)?`li`:`div`,`more`,P(`link`,()=>{let e=i(o,100);c.replaceWith(...e),e[0]&&N(e[0],{tabIndex:-1}).focus({preventScroll:!0})},`${F(t.length-o)} more`));return[...s,c]};return e.append(...i(0,pe(n))),e}let me=({proof:e=[]})=>e.some(({lines:e})=>e.some(e=>/^[-+]/.test(e)))?e:[],he=[`q`,`stage`,`actor`,`risk`,`trouble`],ge=[`item`,`group`],_e=()=>history.state??{index:0},et=e=>ge.some(t=>e[t]);function tt(){let e=new URLSearchParams(location.hash.slice(1));return Object.fromEntries([...he,...ge].map(t=>[t,e.get(t)??``]))}let nt=e=>`#${new URLSearchParams(Object.entries(e).filter(([,e])=>e)).toString()}`,rt,it={address:``,index:0},at=!1;function ot(){let e=tt();it={address:nt(e),index:_e().index},rt(e)}function st(e){rt=e,addEventListener(`popstate`,()=>{at=!1;let e=Math.sign(_e().index-it.index),t=nt(tt())===it.address;ot(),t&&e!==0&&history.go(e)}),ot()}function L(e,{typing:t=!1}={}){let[n,r]=[_e(),tt()],i={...r,item:``,group:``,...e};if(nt(i)===nt(r))return;let a=et(i)?et(r)?n.over:n.index:void 0;t&&n.typing?history.replaceState(n,``,nt(i)):history.pushState({index:n.index+1,over:a,typing:t},``,nt(i)),ot()}let ct=()=>history.replaceState({..._e(),typing:!1},``);function lt(){let[{index:e,over:t},n]=[_e(),tt()];!at&&et(n)&&((at=t!==void 0&&e-t<history.length)?history.go((t??0)-e):(history.replaceState({index:e},``,nt({...n,item:``,group:``})),ot()))}let ut=()=>L(Object.fromEntries(he.map(e=>[e,``]))),R=e=>e.charAt(0).toUpperCase()+e.slice(1).replaceAll(`-`,` `),z=(e,t=e)=>M(`span`,`tag ${e}`,t),dt=e=>le[e]??(ce(e)?`closed`:`moving`),B=e=>e.split(/(?<=\\/)/).map((e,t)=>[t>0&&M(`wbr`),e]),ft=({path:e,line:t,source:n})=>M(`code`,`path`,B(`${e}${t?`:${t}`:``}`),n&&` (${n.label})`),pt=({key:e,name:t,description:n},r=`name`,i)=>N(P(r,()=>L({item:e}),M(`span`,``,B(t)),i),{title:m(n?.title??``)});function mt({initiative:e,proposal:t}){let n=e?e.step?.action:t?.recommendation;return n&&z(`advised ${n}`,n)}let ht=({initiative:e,proposal:t})=>e?e.step?.why:t?.reason;function gt({id:e,target:t,section:n}){let r=t.lastIndexOf(`/`)+1,i=[M(`span`,`quiet`,B(t.slice(0,r))),M(`wbr`),t.slice(r)];return P(`target`,()=>L({group:e}),i,n!==null&&M(`span`,`part`,n))}let _t=({troubles:e})=>[...e].filter(e=>e!==`warning`).sort(),en=(e,t,n=[])=>I(M(`ul`,`chips`),e,t,e=>{let t=_t(e).flatMap(e=>n.includes(e)?[]:z(e));return M(`li`,``,pt(e,`chip`,t))}),V=(e,t,n)=>M(e,``,t,n!==void 0&&[` `,M(`span`,`count`,F(n))]),H=(e,t,n)=>n!==0&&M(`section`,``,V(`h3`,e,n),t),tn=e=>M(`ul`,`bullets`,e.map(e=>M(`li`,``,e))),U=e=>M(`p`,`empty`,e);function W(e){let t=M(`code`,``,e),n=P(`copy`,()=>{getSelection()?.selectAllChildren(t),navigator.clipboard.writeText(e).then(()=>N(n,{textContent:`Copied`}),()=>N(n,{textContent:`Selected`}))});return M(`div`,`command`,t,N(n,{textContent:`Copy`,ariaLive:`polite`}))}let nn=e=>e.startsWith(`+`)?`added`:e.startsWith(`-`)?`removed`:``,rn=(e,t)=>M(`pre`,``,e.map(e=>M(`span`,t?nn(e):``,e||` `))),an=e=>M(`figure`,`proof`,M(`figcaption`,``,M(`b`,``,e.slug),` `,ft(e)),rn(e.lines,!0));function on(e,t){let{severity:n,rule:r,message:i,fix:a,excerpt:o}=e,s=me(e);return M(`li`,`finding`,M(`p`,`row`,t??[z(n),M(`b`,``,r)],ft(e)),M(`p`,``,i),s.length>0?s.map(an):o&&M(`pre`,``,M(`span`,``,o)),a.split(`\n`).map(e=>M(`p`,`quiet`,e)))}let sn=(e,t)=>I(M(`ul`,`rows`),e,t,e=>on(e)),cn={};function ln(e,t){let n=t||cn;return un(e,typeof n.includeImageAlt!=`boolean`||n.includeImageAlt,typeof n.includeHtml!=`boolean`||n.includeHtml)}function un(e,t,n){if(fn(e)){if(`value`in e)return e.type===`html`&&!n?``:e.value;if(t&&`alt`in e&&e.alt)return e.alt;if(`children`in e)return dn(e.children,t,n)}return Array.isArray(e)?dn(e,t,n):``}function dn(e,t,n){let r=[],i=-1;for(;++i<e.length;)r[i]=un(e[i],t,n);return r.join(``)}function fn(e){return!!(e&&typeof e==`object`)}let pn={AElig:`\u00C6`,AMP:`&`,Aacute:`\u00C1`,Abreve:`\u0102`,Acirc:`\u00C2`,Acy:`\u0410`,Afr:`\u{1D504}`,Agrave:`\u00C0`,Alpha:`\u0391`,Amacr:`\u0100`,And:`\u2A53`,Aogon:`\u0104`,Aopf:`\u{1D538}`,ApplyFunction:`\u2061`,Aring:`\u00C5`,Ascr:`\u{1D49C}`,Assign:`\u2254`,Atilde:`\u00C3`,Auml:`\u00C4`,Backslash:`\u2216`,Barv:`\u2AE7`,Barwed:`\u2306`,Bcy:`\u0411`,Because:`\u2235`,Bernoullis:`\u212C`,Beta:`\u0392`,Bfr:`\u{1D505}`,Bopf:`\u{1D539}`,Breve:`\u02D8`,Bscr:`\u212C`,Bumpeq:`\u224E`,CHcy:`\u0427`,COPY:`\u00A9`,Cacute:`\u0106`,Cap:`\u22D2`,CapitalDifferentialD:`\u2145`,Cayleys:`\u212D`,Ccaron:`\u010C`,Ccedil:`\u00C7`,Ccirc:`\u0108`,Cconint:`\u2230`,Cdot:`\u010A`,Cedilla:`\u00B8`,CenterDot:`\u00B7`,Cfr:`\u212D`,Chi:`\u03A7`,CircleDot:`\u2299`,CircleMinus:`\u2296`,CirclePlus:`\u2295`,CircleTimes:`\u2297`,ClockwiseContourIntegral:`\u2232`,CloseCurlyDoubleQuote:`\u201D`,CloseCurlyQuote:`\u2019`,Colon:`\u2237`,Colone:`\u2A74`,Congruent:`\u2261`,Conint:`\u222F`,ContourIntegral:`\u222E`,Copf:`\u2102`,Coproduct:`\u2210`,CounterClockwiseContourIntegral:`\u2233`,Cross:`\u2A2F`,Cscr:`\u{1D49E}`,Cup:`\u22D3`,CupCap:`\u224D`,DD:`\u2145`,DDotrahd:`\u2911`,DJcy:`\u0402`,DScy:`\u0405`,DZcy:`\u040F`,Dagger:`\u2021`,Darr:`\u21A1`,Dashv:`\u2AE4`,Dcaron:`\u010E`,Dcy:`\u0414`,Del:`\u2207`,Delta:`\u0394`,Dfr:`\u{1D507}`,DiacriticalAcute:`\u00B4`,DiacriticalDot:`\u02D9`,DiacriticalDoubleAcute:`\u02DD`,DiacriticalGrave:"`",DiacriticalTilde:`\u02DC`,Diamond:`\u22C4`,DifferentialD:`\u2146`,Dopf:`\u{1D53B}`,Dot:`\u00A8`,DotDot:`\u20DC`,DotEqual:`\u2250`,DoubleContourIntegral:`\u222F`,DoubleDot:`\u00A8`,DoubleDownArrow:`\u21D3`,DoubleLeftArrow:`\u21D0`,DoubleLeftRightArrow:`\u21D4`,DoubleLeftTee:`\u2AE4`,DoubleLongLeftArrow:`\u27F8`,DoubleLongLeftRightArrow:`\u27FA`,DoubleLongRightArrow:`\u27F9`,DoubleRightArrow:`\u21D2`,DoubleRightTee:`\u22A8`,DoubleUpArrow:`\u21D1`,DoubleUpDownArrow:`\u21D5`,DoubleVerticalBar:`\u2225`,DownArrow:`\u2193`,DownArrowBar:`\u2913`,DownArrowUpArrow:`\u21F5`,DownBreve:`\u0311`,DownLeftRightVector:`\u2950`,DownLeftTeeVector:`\u295E`,DownLeftVector:`\u21BD`,DownLeftVectorBar:`\u2956`,DownRightTeeVector:`\u295F`,DownRightVector:`\u21C1`,DownRightVectorBar:`\u2957`,DownTee:`\u22A4`,DownTeeArrow:`\u21A7`,Downarrow:`\u21D3`,Dscr:`\u{1D49F}`,Dstrok:`\u0110`,ENG:`\u014A`,ETH:`\u00D0`,Eacute:`\u00C9`,Ecaron:`\u011A`,Ecirc:`\u00CA`,Ecy:`\u042D`,Edot:`\u0116`,Efr:`\u{1D508}`,Egrave:`\u00C8`,Element:`\u2208`,Emacr:`\u0112`,EmptySmallSquare:`\u25FB`,EmptyVerySmallSquare:`\u25AB`,Eogon:`\u0118`,Eopf:`\u{1D53C}`,Epsilon:`\u0395`,Equal:`\u2A75`,EqualTilde:`\u2242`,Equilibrium:`\u21CC`,Escr:`\u2130`,Esim:`\u2A73`,Eta:`\u0397`,Euml:`\u00CB`,Exists:`\u2203`,ExponentialE:`\u2147`,Fcy:`\u0424`,Ffr:`\u{1D509}`,FilledSmallSquare:`\u25FC`,FilledVerySmallSquare:`\u25AA`,Fopf:`\u{1D53D}`,ForAll:`\u2200`,Fouriertrf:`\u2131`,Fscr:`\u2131`,GJcy:`\u0403`,GT:`>`,Gamma:`\u0393`,Gammad:`\u03DC`,Gbreve:`\u011E`,Gcedil:`\u0122`,Gcirc:`\u011C`,Gcy:`\u0413`,Gdot:`\u0120`,Gfr:`\u{1D50A}`,Gg:`\u22D9`,Gopf:`\u{1D53E}`,GreaterEqual:`\u2265`,GreaterEqualLess:`\u22DB`,GreaterFullEqual:`\u2267`,GreaterGreater:`\u2AA2`,GreaterLess:`\u2277`,GreaterSlantEqual:`\u2A7E`,GreaterTilde:`\u2273`,Gscr:`\u{1D4A2}`,Gt:`\u226B`,HARDcy:`\u042A`,Hacek:`\u02C7`,Hat:`^`,Hcirc:`\u0124`,Hfr:`\u210C`,HilbertSpace:`\u210B`,Hopf:`\u210D`,HorizontalLine:`\u2500`,Hscr:`\u210B`,Hstrok:`\u0126`,HumpDownHump:`\u224E`,HumpEqual:`\u224F`,IEcy:`\u0415`,IJlig:`\u0132`,IOcy:`\u0401`,Iacute:`\u00CD`,Icirc:`\u00CE`,Icy:`\u0418`,Idot:`\u0130`,Ifr:`\u2111`,Igrave:`\u00CC`,Im:`\u2111`,Imacr:`\u012A`,ImaginaryI:`\u2148`,Implies:`\u21D2`,Int:`\u222C`,Integral:`\u222B`,Intersection:`\u22C2`,InvisibleComma:`\u2063`,InvisibleTimes:`\u2062`,Iogon:`\u012E`,Iopf:`\u{1D540}`,Iota:`\u0399`,Iscr:`\u2110`,Itilde:`\u0128`,Iukcy:`\u0406`,Iuml:`\u00CF`,Jcirc:`\u0134`,Jcy:`\u0419`,Jfr:`\u{1D50D}`,Jopf:`\u{1D541}`,Jscr:`\u{1D4A5}`,Jsercy:`\u0408`,Jukcy:`\u0404`,KHcy:`\u0425`,KJcy:`\u040C`,Kappa:`\u039A`,Kcedil:`\u0136`,Kcy:`\u041A`,Kfr:`\u{1D50E}`,Kopf:`\u{1D542}`,Kscr:`\u{1D4A6}`,LJcy:`\u0409`,LT:`<`,Lacute:`\u0139`,Lambda:`\u039B`,Lang:`\u27EA`,Laplacetrf:`\u2112`,Larr:`\u219E`,Lcaron:`\u013D`,Lcedil:`\u013B`,Lcy:`\u041B`,LeftAngleBracket:`\u27E8`,LeftArrow:`\u2190`,LeftArrowBar:`\u21E4`,LeftArrowRightArrow:`\u21C6`,LeftCeiling:`\u2308`,LeftDoubleBracket:`\u27E6`,LeftDownTeeVector:`\u2961`,LeftDownVector:`\u21C3`,LeftDownVectorBar:`\u2959`,LeftFloor:`\u230A`,LeftRightArrow:`\u2194`,LeftRightVector:`\u294E`,LeftTee:`\u22A3`,LeftTeeArrow:`\u21A4`,LeftTeeVector:`\u295A`,LeftTriangle:`\u22B2`,LeftTriangleBar:`\u29CF`,LeftTriangleEqual:`\u22B4`,LeftUpDownVector:`\u2951`,LeftUpTeeVector:`\u2960`,LeftUpVector:`\u21BF`,LeftUpVectorBar:`\u2958`,LeftVector:`\u21BC`,LeftVectorBar:`\u2952`,Leftarrow:`\u21D0`,Leftrightarrow:`\u21D4`,LessEqualGreater:`\u22DA`,LessFullEqual:`\u2266`,LessGreater:`\u2276`,LessLess:`\u2AA1`,LessSlantEqual:`\u2A7D`,LessTilde:`\u2272`,Lfr:`\u{1D50F}`,Ll:`\u22D8`,Lleftarrow:`\u21DA`,Lmidot:`\u013F`,LongLeftArrow:`\u27F5`,LongLeftRightArrow:`\u27F7`,LongRightArrow:`\u27F6`,Longleftarrow:`\u27F8`,Longleftrightarrow:`\u27FA`,Longrightarrow:`\u27F9`,Lopf:`\u{1D543}`,LowerLeftArrow:`\u2199`,LowerRightArrow:`\u2198`,Lscr:`\u2112`,Lsh:`\u21B0`,Lstrok:`\u0141`,Lt:`\u226A`,Map:`\u2905`,Mcy:`\u041C`,MediumSpace:`\u205F`,Mellintrf:`\u2133`,Mfr:`\u{1D510}`,MinusPlus:`\u2213`,Mopf:`\u{1D544}`,Mscr:`\u2133`,Mu:`\u039C`,NJcy:`\u040A`,Nacute:`\u0143`,Ncaron:`\u0147`,Ncedil:`\u0145`,Ncy:`\u041D`,NegativeMediumSpace:`\u200B`,NegativeThickSpace:`\u200B`,NegativeThinSpace:`\u200B`,NegativeVeryThinSpace:`\u200B`,NestedGreaterGreater:`\u226B`,NestedLessLess:`\u226A`,NewLine:`\n`,Nfr:`\u{1D511}`,NoBreak:`\u2060`,NonBreakingSpace:`\\xA0`,Nopf:`\u2115`,Not:`\u2AEC`,NotCongruent:`\u2262`,NotCupCap:`\u226D`,NotDoubleVerticalBar:`\u2226`,NotElement:`\u2209`,NotEqual:`\u2260`,NotEqualTilde:`\u2242\u0338`,NotExists:`\u2204`,NotGreater:`\u226F`,NotGreaterEqual:`\u2271`,NotGreaterFullEqual:`\u2267\u0338`,NotGreaterGreater:`\u226B\u0338`,NotGreaterLess:`\u2279`,NotGreaterSlantEqual:`\u2A7E\u0338`,NotGreaterTilde:`\u2275`,NotHumpDownHump:`\u224E\u0338`,NotHumpEqual:`\u224F\u0338`,NotLeftTriangle:`\u22EA`,NotLeftTriangleBar:`\u29CF\u0338`,NotLeftTriangleEqual:`\u22EC`,NotLess:`\u226E`,NotLessEqual:`\u2270`,NotLessGreater:`\u2278`,NotLessLess:`\u226A\u0338`,NotLessSlantEqual:`\u2A7D\u0338`,NotLessTilde:`\u2274`,NotNestedGreaterGreater:`\u2AA2\u0338`,NotNestedLessLess:`\u2AA1\u0338`,NotPrecedes:`\u2280`,NotPrecedesEqual:`\u2AAF\u0338`,NotPrecedesSlantEqual:`\u22E0`,NotReverseElement:`\u220C`,NotRightTriangle:`\u22EB`,NotRightTriangleBar:`\u29D0\u0338`,NotRightTriangleEqual:`\u22ED`,NotSquareSubset:`\u228F\u0338`,NotSquareSubsetEqual:`\u22E2`,NotSquareSuperset:`\u2290\u0338`,NotSquareSupersetEqual:`\u22E3`,NotSubset:`\u2282\u20D2`,NotSubsetEqual:`\u2288`,NotSucceeds:`\u2281`,NotSucceedsEqual:`\u2AB0\u0338`,NotSucceedsSlantEqual:`\u22E1`,NotSucceedsTilde:`\u227F\u0338`,NotSuperset:`\u2283\u20D2`,NotSupersetEqual:`\u2289`,NotTilde:`\u2241`,NotTildeEqual:`\u2244`,NotTildeFullEqual:`\u2247`,NotTildeTilde:`\u2249`,NotVerticalBar:`\u2224`,Nscr:`\u{1D4A9}`,Ntilde:`\u00D1`,Nu:`\u039D`,OElig:`\u0152`,Oacute:`\u00D3`,Ocirc:`\u00D4`,Ocy:`\u041E`,Odblac:`\u0150`,Ofr:`\u{1D512}`,Ograve:`\u00D2`,Omacr:`\u014C`,Omega:`\u03A9`,Omicron:`\u039F`,Oopf:`\u{1D546}`,OpenCurlyDoubleQuote:`\u201C`,OpenCurlyQuote:`\u2018`,Or:`\u2A54`,Oscr:`\u{1D4AA}`,Oslash:`\u00D8`,Otilde:`\u00D5`,Otimes:`\u2A37`,Ouml:`\u00D6`,OverBar:`\u203E`,OverBrace:`\u23DE`,OverBracket:`\u23B4`,OverParenthesis:`\u23DC`,PartialD:`\u2202`,Pcy:`\u041F`,Pfr:`\u{1D513}`,Phi:`\u03A6`,Pi:`\u03A0`,PlusMinus:`\u00B1`,Poincareplane:`\u210C`,Popf:`\u2119`,Pr:`\u2ABB`,Precedes:`\u227A`,PrecedesEqual:`\u2AAF`,PrecedesSlantEqual:`\u227C`,PrecedesTilde:`\u227E`,Prime:`\u2033`,Product:`\u220F`,Proportion:`\u2237`,Proportional:`\u221D`,Pscr:`\u{1D4AB}`,Psi:`\u03A8`,QUOT:`"`,Qfr:`\u{1D514}`,Qopf:`\u211A`,Qscr:`\u{1D4AC}`,RBarr:`\u2910`,REG:`\u00AE`,Racute:`\u0154`,Rang:`\u27EB`,Rarr:`\u21A0`,Rarrtl:`\u2916`,Rcaron:`\u0158`,Rcedil:`\u0156`,Rcy:`\u0420`,Re:`\u211C`,ReverseElement:`\u220B`,ReverseEquilibrium:`\u21CB`,ReverseUpEquilibrium:`\u296F`,Rfr:`\u211C`,Rho:`\u03A1`,RightAngleBracket:`\u27E9`,RightArrow:`\u2192`,RightArrowBar:`\u21E5`,RightArrowLeftArrow:`\u21C4`,RightCeiling:`\u2309`,RightDoubleBracket:`\u27E7`,RightDownTeeVector:`\u295D`,RightDownVector:`\u21C2`,RightDownVectorBar:`\u2955`,RightFloor:`\u230B`,RightTee:`\u22A2`,RightTeeArrow:`\u21A6`,RightTeeVector:`\u295B`,RightTriangle:`\u22B3`,RightTriangleBar:`\u29D0`,RightTriangleEqual:`\u22B5`,RightUpDownVector:`\u294F`,RightUpTeeVector:`\u295C`,RightUpVector:`\u21BE`,RightUpVectorBar:`\u2954`,RightVector:`\u21C0`,RightVectorBar:`\u2953`,Rightarrow:`\u21D2`,Ropf:`\u211D`,RoundImplies:`\u2970`,Rrightarrow:`\u21DB`,Rscr:`\u211B`,Rsh:`\u21B1`,RuleDelayed:`\u29F4`,SHCHcy:`\u0429`,SHcy:`\u0428`,SOFTcy:`\u042C`,Sacute:`\u015A`,Sc:`\u2ABC`,Scaron:`\u0160`,Scedil:`\u015E`,Scirc:`\u015C`,Scy:`\u0421`,Sfr:`\u{1D516}`,ShortDownArrow:`\u2193`,ShortLeftArrow:`\u2190`,ShortRightArrow:`\u2192`,ShortUpArrow:`\u2191`,Sigma:`\u03A3`,SmallCircle:`\u2218`,Sopf:`\u{1D54A}`,Sqrt:`\u221A`,Square:`\u25A1`,SquareIntersection:`\u2293`,SquareSubset:`\u228F`,SquareSubsetEqual:`\u2291`,SquareSuperset:`\u2290`,SquareSupersetEqual:`\u2292`,SquareUnion:`\u2294`,Sscr:`\u{1D4AE}`,Star:`\u22C6`,Sub:`\u22D0`,Subset:`\u22D0`,SubsetEqual:`\u2286`,Succeeds:`\u227B`,SucceedsEqual:`\u2AB0`,SucceedsSlantEqual:`\u227D`,SucceedsTilde:`\u227F`,SuchThat:`\u220B`,Sum:`\u2211`,Sup:`\u22D1`,Superset:`\u2283`,SupersetEqual:`\u2287`,Supset:`\u22D1`,THORN:`\u00DE`,TRADE:`\u2122`,TSHcy:`\u040B`,TScy:`\u0426`,Tab:`	`,Tau:`\u03A4`,Tcaron:`\u0164`,Tcedil:`\u0162`,Tcy:`\u0422`,Tfr:`\u{1D517}`,Therefore:`\u2234`,Theta:`\u0398`,ThickSpace:`\u205F\u200A`,ThinSpace:`\u2009`,Tilde:`\u223C`,TildeEqual:`\u2243`,TildeFullEqual:`\u2245`,TildeTilde:`\u2248`,Topf:`\u{1D54B}`,TripleDot:`\u20DB`,Tscr:`\u{1D4AF}`,Tstrok:`\u0166`,Uacute:`\u00DA`,Uarr:`\u219F`,Uarrocir:`\u2949`,Ubrcy:`\u040E`,Ubreve:`\u016C`,Ucirc:`\u00DB`,Ucy:`\u0423`,Udblac:`\u0170`,Ufr:`\u{1D518}`,Ugrave:`\u00D9`,Umacr:`\u016A`,UnderBar:`_`,UnderBrace:`\u23DF`,UnderBracket:`\u23B5`,UnderParenthesis:`\u23DD`,Union:`\u22C3`,UnionPlus:`\u228E`,Uogon:`\u0172`,Uopf:`\u{1D54C}`,UpArrow:`\u2191`,UpArrowBar:`\u2912`,UpArrowDownArrow:`\u21C5`,UpDownArrow:`\u2195`,UpEquilibrium:`\u296E`,UpTee:`\u22A5`,UpTeeArrow:`\u21A5`,Uparrow:`\u21D1`,Updownarrow:`\u21D5`,UpperLeftArrow:`\u2196`,UpperRightArrow:`\u2197`,Upsi:`\u03D2`,Upsilon:`\u03A5`,Uring:`\u016E`,Uscr:`\u{1D4B0}`,Utilde:`\u0168`,Uuml:`\u00DC`,VDash:`\u22AB`,Vbar:`\u2AEB`,Vcy:`\u0412`,Vdash:`\u22A9`,Vdashl:`\u2AE6`,Vee:`\u22C1`,Verbar:`\u2016`,Vert:`\u2016`,VerticalBar:`\u2223`,VerticalLine:`|`,VerticalSeparator:`\u2758`,VerticalTilde:`\u2240`,VeryThinSpace:`\u200A`,Vfr:`\u{1D519}`,Vopf:`\u{1D54D}`,Vscr:`\u{1D4B1}`,Vvdash:`\u22AA`,Wcirc:`\u0174`,Wedge:`\u22C0`,Wfr:`\u{1D51A}`,Wopf:`\u{1D54E}`,Wscr:`\u{1D4B2}`,Xfr:`\u{1D51B}`,Xi:`\u039E`,Xopf:`\u{1D54F}`,Xscr:`\u{1D4B3}`,YAcy:`\u042F`,YIcy:`\u0407`,YUcy:`\u042E`,Yacute:`\u00DD`,Ycirc:`\u0176`,Ycy:`\u042B`,Yfr:`\u{1D51C}`,Yopf:`\u{1D550}`,Yscr:`\u{1D4B4}`,Yuml:`\u0178`,ZHcy:`\u0416`,Zacute:`\u0179`,Zcaron:`\u017D`,Zcy:`\u0417`,Zdot:`\u017B`,ZeroWidthSpace:`\u200B`,Zeta:`\u0396`,Zfr:`\u2128`,Zopf:`\u2124`,Zscr:`\u{1D4B5}`,aacute:`\u00E1`,abreve:`\u0103`,ac:`\u223E`,acE:`\u223E\u0333`,acd:`\u223F`,acirc:`\u00E2`,acute:`\u00B4`,acy:`\u0430`,aelig:`\u00E6`,af:`\u2061`,afr:`\u{1D51E}`,agrave:`\u00E0`,alefsym:`\u2135`,aleph:`\u2135`,alpha:`\u03B1`,amacr:`\u0101`,amalg:`\u2A3F`,amp:`&`,and:`\u2227`,andand:`\u2A55`,andd:`\u2A5C`,andslope:`\u2A58`,andv:`\u2A5A`,ang:`\u2220`,ange:`\u29A4`,angle:`\u2220`,angmsd:`\u2221`,angmsdaa:`\u29A8`,angmsdab:`\u29A9`,angmsdac:`\u29AA`,angmsdad:`\u29AB`,angmsdae:`\u29AC`,angmsdaf:`\u29AD`,angmsdag:`\u29AE`,angmsdah:`\u29AF`,angrt:`\u221F`,angrtvb:`\u22BE`,angrtvbd:`\u299D`,angsph:`\u2222`,angst:`\u00C5`,angzarr:`\u237C`,aogon:`\u0105`,aopf:`\u{1D552}`,ap:`\u2248`,apE:`\u2A70`,apacir:`\u2A6F`,ape:`\u224A`,apid:`\u224B`,apos:`\'`,approx:`\u2248`,approxeq:`\u224A`,aring:`\u00E5`,ascr:`\u{1D4B6}`,ast:`*`,asymp:`\u2248`,asympeq:`\u224D`,atilde:`\u00E3`,auml:`\u00E4`,awconint:`\u2233`,awint:`\u2A11`,bNot:`\u2AED`,backcong:`\u224C`,backepsilon:`\u03F6`,backprime:`\u2035`,backsim:`\u223D`,backsimeq:`\u22CD`,barvee:`\u22BD`,barwed:`\u2305`,barwedge:`\u2305`,bbrk:`\u23B5`,bbrktbrk:`\u23B6`,bcong:`\u224C`,bcy:`\u0431`,bdquo:`\u201E`,becaus:`\u2235`,because:`\u2235`,bemptyv:`\u29B0`,bepsi:`\u03F6`,bernou:`\u212C`,beta:`\u03B2`,beth:`\u2136`,between:`\u226C`,bfr:`\u{1D51F}`,bigcap:`\u22C2`,bigcirc:`\u25EF`,bigcup:`\u22C3`,bigodot:`\u2A00`,bigoplus:`\u2A01`,bigotimes:`\u2A02`,bigsqcup:`\u2A06`,bigstar:`\u2605`,bigtriangledown:`\u25BD`,bigtriangleup:`\u25B3`,biguplus:`\u2A04`,bigvee:`\u22C1`,bigwedge:`\u22C0`,bkarow:`\u290D`,blacklozenge:`\u29EB`,blacksquare:`\u25AA`,blacktriangle:`\u25B4`,blacktriangledown:`\u25BE`,blacktriangleleft:`\u25C2`,blacktriangleright:`\u25B8`,blank:`\u2423`,blk12:`\u2592`,blk14:`\u2591`,blk34:`\u2593`,block:`\u2588`,bne:`=\u20E5`,bnequiv:`\u2261\u20E5`,bnot:`\u2310`,bopf:`\u{1D553}`,bot:`\u22A5`,bottom:`\u22A5`,bowtie:`\u22C8`,boxDL:`\u2557`,boxDR:`\u2554`,boxDl:`\u2556`,boxDr:`\u2553`,boxH:`\u2550`,boxHD:`\u2566`,boxHU:`\u2569`,boxHd:`\u2564`,boxHu:`\u2567`,boxUL:`\u255D`,boxUR:`\u255A`,boxUl:`\u255C`,boxUr:`\u2559`,boxV:`\u2551`,boxVH:`\u256C`,boxVL:`\u2563`,boxVR:`\u2560`,boxVh:`\u256B`,boxVl:`\u2562`,boxVr:`\u255F`,boxbox:`\u29C9`,boxdL:`\u2555`,boxdR:`\u2552`,boxdl:`\u2510`,boxdr:`\u250C`,boxh:`\u2500`,boxhD:`\u2565`,boxhU:`\u2568`,boxhd:`\u252C`,boxhu:`\u2534`,boxminus:`\u229F`,boxplus:`\u229E`,boxtimes:`\u22A0`,boxuL:`\u255B`,boxuR:`\u2558`,boxul:`\u2518`,boxur:`\u2514`,boxv:`\u2502`,boxvH:`\u256A`,boxvL:`\u2561`,boxvR:`\u255E`,boxvh:`\u253C`,boxvl:`\u2524`,boxvr:`\u251C`,bprime:`\u2035`,breve:`\u02D8`,brvbar:`\u00A6`,bscr:`\u{1D4B7}`,bsemi:`\u204F`,bsim:`\u223D`,bsime:`\u22CD`,bsol:`\\\\`,bsolb:`\u29C5`,bsolhsub:`\u27C8`,bull:`\u2022`,bullet:`\u2022`,bump:`\u224E`,bumpE:`\u2AAE`,bumpe:`\u224F`,bumpeq:`\u224F`,cacute:`\u0107`,cap:`\u2229`,capand:`\u2A44`,capbrcup:`\u2A49`,capcap:`\u2A4B`,capcup:`\u2A47`,capdot:`\u2A40`,caps:`\u2229\uFE00`,caret:`\u2041`,caron:`\u02C7`,ccaps:`\u2A4D`,ccaron:`\u010D`,ccedil:`\u00E7`,ccirc:`\u0109`,ccups:`\u2A4C`,ccupssm:`\u2A50`,cdot:`\u010B`,cedil:`\u00B8`,cemptyv:`\u29B2`,cent:`\u00A2`,centerdot:`\u00B7`,cfr:`\u{1D520}`,chcy:`\u0447`,check:`\u2713`,checkmark:`\u2713`,chi:`\u03C7`,cir:`\u25CB`,cirE:`\u29C3`,circ:`\u02C6`,circeq:`\u2257`,circlearrowleft:`\u21BA`,circlearrowright:`\u21BB`,circledR:`\u00AE`,circledS:`\u24C8`,circledast:`\u229B`,circledcirc:`\u229A`,circleddash:`\u229D`,cire:`\u2257`,cirfnint:`\u2A10`,cirmid:`\u2AEF`,cirscir:`\u29C2`,clubs:`\u2663`,clubsuit:`\u2663`,colon:`:`,colone:`\u2254`,coloneq:`\u2254`,comma:`,`,commat:`@`,comp:`\u2201`,compfn:`\u2218`,complement:`\u2201`,complexes:`\u2102`,cong:`\u2245`,congdot:`\u2A6D`,conint:`\u222E`,copf:`\u{1D554}`,coprod:`\u2210`,copy:`\u00A9`,copysr:`\u2117`,crarr:`\u21B5`,cross:`\u2717`,cscr:`\u{1D4B8}`,csub:`\u2ACF`,csube:`\u2AD1`,csup:`\u2AD0`,csupe:`\u2AD2`,ctdot:`\u22EF`,cudarrl:`\u2938`,cudarrr:`\u2935`,cuepr:`\u22DE`,cuesc:`\u22DF`,cularr:`\u21B6`,cularrp:`\u293D`,cup:`\u222A`,cupbrcap:`\u2A48`,cupcap:`\u2A46`,cupcup:`\u2A4A`,cupdot:`\u228D`,cupor:`\u2A45`,cups:`\u222A\uFE00`,curarr:`\u21B7`,curarrm:`\u293C`,curlyeqprec:`\u22DE`,curlyeqsucc:`\u22DF`,curlyvee:`\u22CE`,curlywedge:`\u22CF`,curren:`\u00A4`,curvearrowleft:`\u21B6`,curvearrowright:`\u21B7`,cuvee:`\u22CE`,cuwed:`\u22CF`,cwconint:`\u2232`,cwint:`\u2231`,cylcty:`\u232D`,dArr:`\u21D3`,dHar:`\u2965`,dagger:`\u2020`,daleth:`\u2138`,darr:`\u2193`,dash:`\u2010`,dashv:`\u22A3`,dbkarow:`\u290F`,dblac:`\u02DD`,dcaron:`\u010F`,dcy:`\u0434`,dd:`\u2146`,ddagger:`\u2021`,ddarr:`\u21CA`,ddotseq:`\u2A77`,deg:`\u00B0`,delta:`\u03B4`,demptyv:`\u29B1`,dfisht:`\u297F`,dfr:`\u{1D521}`,dharl:`\u21C3`,dharr:`\u21C2`,diam:`\u22C4`,diamond:`\u22C4`,diamondsuit:`\u2666`,diams:`\u2666`,die:`\u00A8`,digamma:`\u03DD`,disin:`\u22F2`,div:`\u00F7`,divide:`\u00F7`,divideontimes:`\u22C7`,divonx:`\u22C7`,djcy:`\u0452`,dlcorn:`\u231E`,dlcrop:`\u230D`,dollar:`$`,dopf:`\u{1D555}`,dot:`\u02D9`,doteq:`\u2250`,doteqdot:`\u2251`,dotminus:`\u2238`,dotplus:`\u2214`,dotsquare:`\u22A1`,doublebarwedge:`\u2306`,downarrow:`\u2193`,downdownarrows:`\u21CA`,downharpoonleft:`\u21C3`,downharpoonright:`\u21C2`,drbkarow:`\u2910`,drcorn:`\u231F`,drcrop:`\u230C`,dscr:`\u{1D4B9}`,dscy:`\u0455`,dsol:`\u29F6`,dstrok:`\u0111`,dtdot:`\u22F1`,dtri:`\u25BF`,dtrif:`\u25BE`,duarr:`\u21F5`,duhar:`\u296F`,dwangle:`\u29A6`,dzcy:`\u045F`,dzigrarr:`\u27FF`,eDDot:`\u2A77`,eDot:`\u2251`,eacute:`\u00E9`,easter:`\u2A6E`,ecaron:`\u011B`,ecir:`\u2256`,ecirc:`\u00EA`,ecolon:`\u2255`,ecy:`\u044D`,edot:`\u0117`,ee:`\u2147`,efDot:`\u2252`,efr:`\u{1D522}`,eg:`\u2A9A`,egrave:`\u00E8`,egs:`\u2A96`,egsdot:`\u2A98`,el:`\u2A99`,elinters:`\u23E7`,ell:`\u2113`,els:`\u2A95`,elsdot:`\u2A97`,emacr:`\u0113`,empty:`\u2205`,emptyset:`\u2205`,emptyv:`\u2205`,emsp13:`\u2004`,emsp14:`\u2005`,emsp:`\u2003`,eng:`\u014B`,ensp:`\u2002`,eogon:`\u0119`,eopf:`\u{1D556}`,epar:`\u22D5`,eparsl:`\u29E3`,eplus:`\u2A71`,epsi:`\u03B5`,epsilon:`\u03B5`,epsiv:`\u03F5`,eqcirc:`\u2256`,eqcolon:`\u2255`,eqsim:`\u2242`,eqslantgtr:`\u2A96`,eqslantless:`\u2A95`,equals:`=`,equest:`\u225F`,equiv:`\u2261`,equivDD:`\u2A78`,eqvparsl:`\u29E5`,erDot:`\u2253`,erarr:`\u2971`,escr:`\u212F`,esdot:`\u2250`,esim:`\u2242`,eta:`\u03B7`,eth:`\u00F0`,euml:`\u00EB`,euro:`\u20AC`,excl:`!`,exist:`\u2203`,expectation:`\u2130`,exponentiale:`\u2147`,fallingdotseq:`\u2252`,fcy:`\u0444`,female:`\u2640`,ffilig:`\uFB03`,fflig:`\uFB00`,ffllig:`\uFB04`,ffr:`\u{1D523}`,filig:`\uFB01`,fjlig:`fj`,flat:`\u266D`,fllig:`\uFB02`,fltns:`\u25B1`,fnof:`\u0192`,fopf:`\u{1D557}`,forall:`\u2200`,fork:`\u22D4`,forkv:`\u2AD9`,fpartint:`\u2A0D`,frac12:`\u00BD`,frac13:`\u2153`,frac14:`\u00BC`,frac15:`\u2155`,frac16:`\u2159`,frac18:`\u215B`,frac23:`\u2154`,frac25:`\u2156`,frac34:`\u00BE`,frac35:`\u2157`,frac38:`\u215C`,frac45:`\u2158`,frac56:`\u215A`,frac58:`\u215D`,frac78:`\u215E`,frasl:`\u2044`,frown:`\u2322`,fscr:`\u{1D4BB}`,gE:`\u2267`,gEl:`\u2A8C`,gacute:`\u01F5`,gamma:`\u03B3`,gammad:`\u03DD`,gap:`\u2A86`,gbreve:`\u011F`,gcirc:`\u011D`,gcy:`\u0433`,gdot:`\u0121`,ge:`\u2265`,gel:`\u22DB`,geq:`\u2265`,geqq:`\u2267`,geqslant:`\u2A7E`,ges:`\u2A7E`,gescc:`\u2AA9`,gesdot:`\u2A80`,gesdoto:`\u2A82`,gesdotol:`\u2A84`,gesl:`\u22DB\uFE00`,gesles:`\u2A94`,gfr:`\u{1D524}`,gg:`\u226B`,ggg:`\u22D9`,gimel:`\u2137`,gjcy:`\u0453`,gl:`\u2277`,glE:`\u2A92`,gla:`\u2AA5`,glj:`\u2AA4`,gnE:`\u2269`,gnap:`\u2A8A`,gnapprox:`\u2A8A`,gne:`\u2A88`,gneq:`\u2A88`,gneqq:`\u2269`,gnsim:`\u22E7`,gopf:`\u{1D558}`,grave:"`",gscr:`\u210A`,gsim:`\u2273`,gsime:`\u2A8E`,gsiml:`\u2A90`,gt:`>`,gtcc:`\u2AA7`,gtcir:`\u2A7A`,gtdot:`\u22D7`,gtlPar:`\u2995`,gtquest:`\u2A7C`,gtrapprox:`\u2A86`,gtrarr:`\u2978`,gtrdot:`\u22D7`,gtreqless:`\u22DB`,gtreqqless:`\u2A8C`,gtrless:`\u2277`,gtrsim:`\u2273`,gvertneqq:`\u2269\uFE00`,gvnE:`\u2269\uFE00`,hArr:`\u21D4`,hairsp:`\u200A`,half:`\u00BD`,hamilt:`\u210B`,hardcy:`\u044A`,harr:`\u2194`,harrcir:`\u2948`,harrw:`\u21AD`,hbar:`\u210F`,hcirc:`\u0125`,hearts:`\u2665`,heartsuit:`\u2665`,hellip:`\u2026`,hercon:`\u22B9`,hfr:`\u{1D525}`,hksearow:`\u2925`,hkswarow:`\u2926`,hoarr:`\u21FF`,homtht:`\u223B`,hookleftarrow:`\u21A9`,hookrightarrow:`\u21AA`,hopf:`\u{1D559}`,horbar:`\u2015`,hscr:`\u{1D4BD}`,hslash:`\u210F`,hstrok:`\u0127`,hybull:`\u2043`,hyphen:`\u2010`,iacute:`\u00ED`,ic:`\u2063`,icirc:`\u00EE`,icy:`\u0438`,iecy:`\u0435`,iexcl:`\u00A1`,iff:`\u21D4`,ifr:`\u{1D526}`,igrave:`\u00EC`,ii:`\u2148`,iiiint:`\u2A0C`,iiint:`\u222D`,iinfin:`\u29DC`,iiota:`\u2129`,ijlig:`\u0133`,imacr:`\u012B`,image:`\u2111`,imagline:`\u2110`,imagpart:`\u2111`,imath:`\u0131`,imof:`\u22B7`,imped:`\u01B5`,in:`\u2208`,incare:`\u2105`,infin:`\u221E`,infintie:`\u29DD`,inodot:`\u0131`,int:`\u222B`,intcal:`\u22BA`,integers:`\u2124`,intercal:`\u22BA`,intlarhk:`\u2A17`,intprod:`\u2A3C`,iocy:`\u0451`,iogon:`\u012F`,iopf:`\u{1D55A}`,iota:`\u03B9`,iprod:`\u2A3C`,iquest:`\u00BF`,iscr:`\u{1D4BE}`,isin:`\u2208`,isinE:`\u22F9`,isindot:`\u22F5`,isins:`\u22F4`,isinsv:`\u22F3`,isinv:`\u2208`,it:`\u2062`,itilde:`\u0129`,iukcy:`\u0456`,iuml:`\u00EF`,jcirc:`\u0135`,jcy:`\u0439`,jfr:`\u{1D527}`,jmath:`\u0237`,jopf:`\u{1D55B}`,jscr:`\u{1D4BF}`,jsercy:`\u0458`,jukcy:`\u0454`,kappa:`\u03BA`,kappav:`\u03F0`,kcedil:`\u0137`,kcy:`\u043A`,kfr:`\u{1D528}`,kgreen:`\u0138`,khcy:`\u0445`,kjcy:`\u045C`,kopf:`\u{1D55C}`,kscr:`\u{1D4C0}`,lAarr:`\u21DA`,lArr:`\u21D0`,lAtail:`\u291B`,lBarr:`\u290E`,lE:`\u2266`,lEg:`\u2A8B`,lHar:`\u2962`,lacute:`\u013A`,laemptyv:`\u29B4`,lagran:`\u2112`,lambda:`\u03BB`,lang:`\u27E8`,langd:`\u2991`,langle:`\u27E8`,lap:`\u2A85`,laquo:`\u00AB`,larr:`\u2190`,larrb:`\u21E4`,larrbfs:`\u291F`,larrfs:`\u291D`,larrhk:`\u21A9`,larrlp:`\u21AB`,larrpl:`\u2939`,larrsim:`\u2973`,larrtl:`\u21A2`,lat:`\u2AAB`,latail:`\u2919`,late:`\u2AAD`,lates:`\u2AAD\uFE00`,lbarr:`\u290C`,lbbrk:`\u2772`,lbrace:`{`,lbrack:`[`,lbrke:`\u298B`,lbrksld:`\u298F`,lbrkslu:`\u298D`,lcaron:`\u013E`,lcedil:`\u013C`,lceil:`\u2308`,lcub:`{`,lcy:`\u043B`,ldca:`\u2936`,ldquo:`\u201C`,ldquor:`\u201E`,ldrdhar:`\u2967`,ldrushar:`\u294B`,ldsh:`\u21B2`,le:`\u2264`,leftarrow:`\u2190`,leftarrowtail:`\u21A2`,leftharpoondown:`\u21BD`,leftharpoonup:`\u21BC`,leftleftarrows:`\u21C7`,leftrightarrow:`\u2194`,leftrightarrows:`\u21C6`,leftrightharpoons:`\u21CB`,leftrightsquigarrow:`\u21AD`,leftthreetimes:`\u22CB`,leg:`\u22DA`,leq:`\u2264`,leqq:`\u2266`,leqslant:`\u2A7D`,les:`\u2A7D`,lescc:`\u2AA8`,lesdot:`\u2A7F`,lesdoto:`\u2A81`,lesdotor:`\u2A83`,lesg:`\u22DA\uFE00`,lesges:`\u2A93`,lessapprox:`\u2A85`,lessdot:`\u22D6`,lesseqgtr:`\u22DA`,lesseqqgtr:`\u2A8B`,lessgtr:`\u2276`,lesssim:`\u2272`,lfisht:`\u297C`,lfloor:`\u230A`,lfr:`\u{1D529}`,lg:`\u2276`,lgE:`\u2A91`,lhard:`\u21BD`,lharu:`\u21BC`,lharul:`\u296A`,lhblk:`\u2584`,ljcy:`\u0459`,ll:`\u226A`,llarr:`\u21C7`,llcorner:`\u231E`,llhard:`\u296B`,lltri:`\u25FA`,lmidot:`\u0140`,lmoust:`\u23B0`,lmoustache:`\u23B0`,lnE:`\u2268`,lnap:`\u2A89`,lnapprox:`\u2A89`,lne:`\u2A87`,lneq:`\u2A87`,lneqq:`\u2268`,lnsim:`\u22E6`,loang:`\u27EC`,loarr:`\u21FD`,lobrk:`\u27E6`,longleftarrow:`\u27F5`,longleftrightarrow:`\u27F7`,longmapsto:`\u27FC`,longrightarrow:`\u27F6`,looparrowleft:`\u21AB`,looparrowright:`\u21AC`,lopar:`\u2985`,lopf:`\u{1D55D}`,loplus:`\u2A2D`,lotimes:`\u2A34`,lowast:`\u2217`,lowbar:`_`,loz:`\u25CA`,lozenge:`\u25CA`,lozf:`\u29EB`,lpar:`(`,lparlt:`\u2993`,lrarr:`\u21C6`,lrcorner:`\u231F`,lrhar:`\u21CB`,lrhard:`\u296D`,lrm:`\u200E`,lrtri:`\u22BF`,lsaquo:`\u2039`,lscr:`\u{1D4C1}`,lsh:`\u21B0`,lsim:`\u2272`,lsime:`\u2A8D`,lsimg:`\u2A8F`,lsqb:`[`,lsquo:`\u2018`,lsquor:`\u201A`,lstrok:`\u0142`,lt:`<`,ltcc:`\u2AA6`,ltcir:`\u2A79`,ltdot:`\u22D6`,lthree:`\u22CB`,ltimes:`\u22C9`,ltlarr:`\u2976`,ltquest:`\u2A7B`,ltrPar:`\u2996`,ltri:`\u25C3`,ltrie:`\u22B4`,ltrif:`\u25C2`,lurdshar:`\u294A`,luruhar:`\u2966`,lvertneqq:`\u2268\uFE00`,lvnE:`\u2268\uFE00`,mDDot:`\u223A`,macr:`\u00AF`,male:`\u2642`,malt:`\u2720`,maltese:`\u2720`,map:`\u21A6`,mapsto:`\u21A6`,mapstodown:`\u21A7`,mapstoleft:`\u21A4`,mapstoup:`\u21A5`,marker:`\u25AE`,mcomma:`\u2A29`,mcy:`\u043C`,mdash:`\u2014`,measuredangle:`\u2221`,mfr:`\u{1D52A}`,mho:`\u2127`,micro:`\u00B5`,mid:`\u2223`,midast:`*`,midcir:`\u2AF0`,middot:`\u00B7`,minus:`\u2212`,minusb:`\u229F`,minusd:`\u2238`,minusdu:`\u2A2A`,mlcp:`\u2ADB`,mldr:`\u2026`,mnplus:`\u2213`,models:`\u22A7`,mopf:`\u{1D55E}`,mp:`\u2213`,mscr:`\u{1D4C2}`,mstpos:`\u223E`,mu:`\u03BC`,multimap:`\u22B8`,mumap:`\u22B8`,nGg:`\u22D9\u0338`,nGt:`\u226B\u20D2`,nGtv:`\u226B\u0338`,nLeftarrow:`\u21CD`,nLeftrightarrow:`\u21CE`,nLl:`\u22D8\u0338`,nLt:`\u226A\u20D2`,nLtv:`\u226A\u0338`,nRightarrow:`\u21CF`,nVDash:`\u22AF`,nVdash:`\u22AE`,nabla:`\u2207`,nacute:`\u0144`,nang:`\u2220\u20D2`,nap:`\u2249`,napE:`\u2A70\u0338`,napid:`\u224B\u0338`,napos:`\u0149`,napprox:`\u2249`,natur:`\u266E`,natural:`\u266E`,naturals:`\u2115`,nbsp:`\\xA0`,nbump:`\u224E\u0338`,nbumpe:`\u224F\u0338`,ncap:`\u2A43`,ncaron:`\u0148`,ncedil:`\u0146`,ncong:`\u2247`,ncongdot:`\u2A6D\u0338`,ncup:`\u2A42`,ncy:`\u043D`,ndash:`\u2013`,ne:`\u2260`,neArr:`\u21D7`,nearhk:`\u2924`,nearr:`\u2197`,nearrow:`\u2197`,nedot:`\u2250\u0338`,nequiv:`\u2262`,nesear:`\u2928`,nesim:`\u2242\u0338`,nexist:`\u2204`,nexists:`\u2204`,nfr:`\u{1D52B}`,ngE:`\u2267\u0338`,nge:`\u2271`,ngeq:`\u2271`,ngeqq:`\u2267\u0338`,ngeqslant:`\u2A7E\u0338`,nges:`\u2A7E\u0338`,ngsim:`\u2275`,ngt:`\u226F`,ngtr:`\u226F`,nhArr:`\u21CE`,nharr:`\u21AE`,nhpar:`\u2AF2`,ni:`\u220B`,nis:`\u22FC`,nisd:`\u22FA`,niv:`\u220B`,njcy:`\u045A`,nlArr:`\u21CD`,nlE:`\u2266\u0338`,nlarr:`\u219A`,nldr:`\u2025`,nle:`\u2270`,nleftarrow:`\u219A`,nleftrightarrow:`\u21AE`,nleq:`\u2270`,nleqq:`\u2266\u0338`,nleqslant:`\u2A7D\u0338`,nles:`\u2A7D\u0338`,nless:`\u226E`,nlsim:`\u2274`,nlt:`\u226E`,nltri:`\u22EA`,nltrie:`\u22EC`,nmid:`\u2224`,nopf:`\u{1D55F}`,not:`\u00AC`,notin:`\u2209`,notinE:`\u22F9\u0338`,notindot:`\u22F5\u0338`,notinva:`\u2209`,notinvb:`\u22F7`,notinvc:`\u22F6`,notni:`\u220C`,notniva:`\u220C`,notnivb:`\u22FE`,notnivc:`\u22FD`,npar:`\u2226`,nparallel:`\u2226`,nparsl:`\u2AFD\u20E5`,npart:`\u2202\u0338`,npolint:`\u2A14`,npr:`\u2280`,nprcue:`\u22E0`,npre:`\u2AAF\u0338`,nprec:`\u2280`,npreceq:`\u2AAF\u0338`,nrArr:`\u21CF`,nrarr:`\u219B`,nrarrc:`\u2933\u0338`,nrarrw:`\u219D\u0338`,nrightarrow:`\u219B`,nrtri:`\u22EB`,nrtrie:`\u22ED`,nsc:`\u2281`,nsccue:`\u22E1`,nsce:`\u2AB0\u0338`,nscr:`\u{1D4C3}`,nshortmid:`\u2224`,nshortparallel:`\u2226`,nsim:`\u2241`,nsime:`\u2244`,nsimeq:`\u2244`,nsmid:`\u2224`,nspar:`\u2226`,nsqsube:`\u22E2`,nsqsupe:`\u22E3`,nsub:`\u2284`,nsubE:`\u2AC5\u0338`,nsube:`\u2288`,nsubset:`\u2282\u20D2`,nsubseteq:`\u2288`,nsubseteqq:`\u2AC5\u0338`,nsucc:`\u2281`,nsucceq:`\u2AB0\u0338`,nsup:`\u2285`,nsupE:`\u2AC6\u0338`,nsupe:`\u2289`,nsupset:`\u2283\u20D2`,nsupseteq:`\u2289`,nsupseteqq:`\u2AC6\u0338`,ntgl:`\u2279`,ntilde:`\u00F1`,ntlg:`\u2278`,ntriangleleft:`\u22EA`,ntrianglelefteq:`\u22EC`,ntriangleright:`\u22EB`,ntrianglerighteq:`\u22ED`,nu:`\u03BD`,num:`#`,numero:`\u2116`,numsp:`\u2007`,nvDash:`\u22AD`,nvHarr:`\u2904`,nvap:`\u224D\u20D2`,nvdash:`\u22AC`,nvge:`\u2265\u20D2`,nvgt:`>\u20D2`,nvinfin:`\u29DE`,nvlArr:`\u2902`,nvle:`\u2264\u20D2`,nvlt:`<\u20D2`,nvltrie:`\u22B4\u20D2`,nvrArr:`\u2903`,nvrtrie:`\u22B5\u20D2`,nvsim:`\u223C\u20D2`,nwArr:`\u21D6`,nwarhk:`\u2923`,nwarr:`\u2196`,nwarrow:`\u2196`,nwnear:`\u2927`,oS:`\u24C8`,oacute:`\u00F3`,oast:`\u229B`,ocir:`\u229A`,ocirc:`\u00F4`,ocy:`\u043E`,odash:`\u229D`,odblac:`\u0151`,odiv:`\u2A38`,odot:`\u2299`,odsold:`\u29BC`,oelig:`\u0153`,ofcir:`\u29BF`,ofr:`\u{1D52C}`,ogon:`\u02DB`,ograve:`\u00F2`,ogt:`\u29C1`,ohbar:`\u29B5`,ohm:`\u03A9`,oint:`\u222E`,olarr:`\u21BA`,olcir:`\u29BE`,olcross:`\u29BB`,oline:`\u203E`,olt:`\u29C0`,omacr:`\u014D`,omega:`\u03C9`,omicron:`\u03BF`,omid:`\u29B6`,ominus:`\u2296`,oopf:`\u{1D560}`,opar:`\u29B7`,operp:`\u29B9`,oplus:`\u2295`,or:`\u2228`,orarr:`\u21BB`,ord:`\u2A5D`,order:`\u2134`,orderof:`\u2134`,ordf:`\u00AA`,ordm:`\u00BA`,origof:`\u22B6`,oror:`\u2A56`,orslope:`\u2A57`,orv:`\u2A5B`,oscr:`\u2134`,oslash:`\u00F8`,osol:`\u2298`,otilde:`\u00F5`,otimes:`\u2297`,otimesas:`\u2A36`,ouml:`\u00F6`,ovbar:`\u233D`,par:`\u2225`,para:`\u00B6`,parallel:`\u2225`,parsim:`\u2AF3`,parsl:`\u2AFD`,part:`\u2202`,pcy:`\u043F`,percnt:`%`,period:`.`,permil:`\u2030`,perp:`\u22A5`,pertenk:`\u2031`,pfr:`\u{1D52D}`,phi:`\u03C6`,phiv:`\u03D5`,phmmat:`\u2133`,phone:`\u260E`,pi:`\u03C0`,pitchfork:`\u22D4`,piv:`\u03D6`,planck:`\u210F`,planckh:`\u210E`,plankv:`\u210F`,plus:`+`,plusacir:`\u2A23`,plusb:`\u229E`,pluscir:`\u2A22`,plusdo:`\u2214`,plusdu:`\u2A25`,pluse:`\u2A72`,plusmn:`\u00B1`,plussim:`\u2A26`,plustwo:`\u2A27`,pm:`\u00B1`,pointint:`\u2A15`,popf:`\u{1D561}`,pound:`\u00A3`,pr:`\u227A`,prE:`\u2AB3`,prap:`\u2AB7`,prcue:`\u227C`,pre:`\u2AAF`,prec:`\u227A`,precapprox:`\u2AB7`,preccurlyeq:`\u227C`,preceq:`\u2AAF`,precnapprox:`\u2AB9`,precneqq:`\u2AB5`,precnsim:`\u22E8`,precsim:`\u227E`,prime:`\u2032`,primes:`\u2119`,prnE:`\u2AB5`,prnap:`\u2AB9`,prnsim:`\u22E8`,prod:`\u220F`,profalar:`\u232E`,profline:`\u2312`,profsurf:`\u2313`,prop:`\u221D`,propto:`\u221D`,prsim:`\u227E`,prurel:`\u22B0`,pscr:`\u{1D4C5}`,psi:`\u03C8`,puncsp:`\u2008`,qfr:`\u{1D52E}`,qint:`\u2A0C`,qopf:`\u{1D562}`,qprime:`\u2057`,qscr:`\u{1D4C6}`,quaternions:`\u210D`,quatint:`\u2A16`,quest:`?`,questeq:`\u225F`,quot:`"`,rAarr:`\u21DB`,rArr:`\u21D2`,rAtail:`\u291C`,rBarr:`\u290F`,rHar:`\u2964`,race:`\u223D\u0331`,racute:`\u0155`,radic:`\u221A`,raemptyv:`\u29B3`,rang:`\u27E9`,rangd:`\u2992`,range:`\u29A5`,rangle:`\u27E9`,raquo:`\u00BB`,rarr:`\u2192`,rarrap:`\u2975`,rarrb:`\u21E5`,rarrbfs:`\u2920`,rarrc:`\u2933`,rarrfs:`\u291E`,rarrhk:`\u21AA`,rarrlp:`\u21AC`,rarrpl:`\u2945`,rarrsim:`\u2974`,rarrtl:`\u21A3`,rarrw:`\u219D`,ratail:`\u291A`,ratio:`\u2236`,rationals:`\u211A`,rbarr:`\u290D`,rbbrk:`\u2773`,rbrace:`}`,rbrack:`]`,rbrke:`\u298C`,rbrksld:`\u298E`,rbrkslu:`\u2990`,rcaron:`\u0159`,rcedil:`\u0157`,rceil:`\u2309`,rcub:`}`,rcy:`\u0440`,rdca:`\u2937`,rdldhar:`\u2969`,rdquo:`\u201D`,rdquor:`\u201D`,rdsh:`\u21B3`,real:`\u211C`,realine:`\u211B`,realpart:`\u211C`,reals:`\u211D`,rect:`\u25AD`,reg:`\u00AE`,rfisht:`\u297D`,rfloor:`\u230B`,rfr:`\u{1D52F}`,rhard:`\u21C1`,rharu:`\u21C0`,rharul:`\u296C`,rho:`\u03C1`,rhov:`\u03F1`,rightarrow:`\u2192`,rightarrowtail:`\u21A3`,rightharpoondown:`\u21C1`,rightharpoonup:`\u21C0`,rightleftarrows:`\u21C4`,rightleftharpoons:`\u21CC`,rightrightarrows:`\u21C9`,rightsquigarrow:`\u219D`,rightthreetimes:`\u22CC`,ring:`\u02DA`,risingdotseq:`\u2253`,rlarr:`\u21C4`,rlhar:`\u21CC`,rlm:`\u200F`,rmoust:`\u23B1`,rmoustache:`\u23B1`,rnmid:`\u2AEE`,roang:`\u27ED`,roarr:`\u21FE`,robrk:`\u27E7`,ropar:`\u2986`,ropf:`\u{1D563}`,roplus:`\u2A2E`,rotimes:`\u2A35`,rpar:`)`,rpargt:`\u2994`,rppolint:`\u2A12`,rrarr:`\u21C9`,rsaquo:`\u203A`,rscr:`\u{1D4C7}`,rsh:`\u21B1`,rsqb:`]`,rsquo:`\u2019`,rsquor:`\u2019`,rthree:`\u22CC`,rtimes:`\u22CA`,rtri:`\u25B9`,rtrie:`\u22B5`,rtrif:`\u25B8`,rtriltri:`\u29CE`,ruluhar:`\u2968`,rx:`\u211E`,sacute:`\u015B`,sbquo:`\u201A`,sc:`\u227B`,scE:`\u2AB4`,scap:`\u2AB8`,scaron:`\u0161`,sccue:`\u227D`,sce:`\u2AB0`,scedil:`\u015F`,scirc:`\u015D`,scnE:`\u2AB6`,scnap:`\u2ABA`,scnsim:`\u22E9`,scpolint:`\u2A13`,scsim:`\u227F`,scy:`\u0441`,sdot:`\u22C5`,sdotb:`\u22A1`,sdote:`\u2A66`,seArr:`\u21D8`,searhk:`\u2925`,searr:`\u2198`,searrow:`\u2198`,sect:`\u00A7`,semi:`;`,seswar:`\u2929`,setminus:`\u2216`,setmn:`\u2216`,sext:`\u2736`,sfr:`\u{1D530}`,sfrown:`\u2322`,sharp:`\u266F`,shchcy:`\u0449`,shcy:`\u0448`,shortmid:`\u2223`,shortparallel:`\u2225`,shy:`\u00AD`,sigma:`\u03C3`,sigmaf:`\u03C2`,sigmav:`\u03C2`,sim:`\u223C`,simdot:`\u2A6A`,sime:`\u2243`,simeq:`\u2243`,simg:`\u2A9E`,simgE:`\u2AA0`,siml:`\u2A9D`,simlE:`\u2A9F`,simne:`\u2246`,simplus:`\u2A24`,simrarr:`\u2972`,slarr:`\u2190`,smallsetminus:`\u2216`,smashp:`\u2A33`,smeparsl:`\u29E4`,smid:`\u2223`,smile:`\u2323`,smt:`\u2AAA`,smte:`\u2AAC`,smtes:`\u2AAC\uFE00`,softcy:`\u044C`,sol:`/`,solb:`\u29C4`,solbar:`\u233F`,sopf:`\u{1D564}`,spades:`\u2660`,spadesuit:`\u2660`,spar:`\u2225`,sqcap:`\u2293`,sqcaps:`\u2293\uFE00`,sqcup:`\u2294`,sqcups:`\u2294\uFE00`,sqsub:`\u228F`,sqsube:`\u2291`,sqsubset:`\u228F`,sqsubseteq:`\u2291`,sqsup:`\u2290`,sqsupe:`\u2292`,sqsupset:`\u2290`,sqsupseteq:`\u2292`,squ:`\u25A1`,square:`\u25A1`,squarf:`\u25AA`,squf:`\u25AA`,srarr:`\u2192`,sscr:`\u{1D4C8}`,ssetmn:`\u2216`,ssmile:`\u2323`,sstarf:`\u22C6`,star:`\u2606`,starf:`\u2605`,straightepsilon:`\u03F5`,straightphi:`\u03D5`,strns:`\u00AF`,sub:`\u2282`,subE:`\u2AC5`,subdot:`\u2ABD`,sube:`\u2286`,subedot:`\u2AC3`,submult:`\u2AC1`,subnE:`\u2ACB`,subne:`\u228A`,subplus:`\u2ABF`,subrarr:`\u2979`,subset:`\u2282`,subseteq:`\u2286`,subseteqq:`\u2AC5`,subsetneq:`\u228A`,subsetneqq:`\u2ACB`,subsim:`\u2AC7`,subsub:`\u2AD5`,subsup:`\u2AD3`,succ:`\u227B`,succapprox:`\u2AB8`,succcurlyeq:`\u227D`,succeq:`\u2AB0`,succnapprox:`\u2ABA`,succneqq:`\u2AB6`,succnsim:`\u22E9`,succsim:`\u227F`,sum:`\u2211`,sung:`\u266A`,sup1:`\u00B9`,sup2:`\u00B2`,sup3:`\u00B3`,sup:`\u2283`,supE:`\u2AC6`,supdot:`\u2ABE`,supdsub:`\u2AD8`,supe:`\u2287`,supedot:`\u2AC4`,suphsol:`\u27C9`,suphsub:`\u2AD7`,suplarr:`\u297B`,supmult:`\u2AC2`,supnE:`\u2ACC`,supne:`\u228B`,supplus:`\u2AC0`,supset:`\u2283`,supseteq:`\u2287`,supseteqq:`\u2AC6`,supsetneq:`\u228B`,supsetneqq:`\u2ACC`,supsim:`\u2AC8`,supsub:`\u2AD4`,supsup:`\u2AD6`,swArr:`\u21D9`,swarhk:`\u2926`,swarr:`\u2199`,swarrow:`\u2199`,swnwar:`\u292A`,szlig:`\u00DF`,target:`\u2316`,tau:`\u03C4`,tbrk:`\u23B4`,tcaron:`\u0165`,tcedil:`\u0163`,tcy:`\u0442`,tdot:`\u20DB`,telrec:`\u2315`,tfr:`\u{1D531}`,there4:`\u2234`,therefore:`\u2234`,theta:`\u03B8`,thetasym:`\u03D1`,thetav:`\u03D1`,thickapprox:`\u2248`,thicksim:`\u223C`,thinsp:`\u2009`,thkap:`\u2248`,thksim:`\u223C`,thorn:`\u00FE`,tilde:`\u02DC`,times:`\u00D7`,timesb:`\u22A0`,timesbar:`\u2A31`,timesd:`\u2A30`,tint:`\u222D`,toea:`\u2928`,top:`\u22A4`,topbot:`\u2336`,topcir:`\u2AF1`,topf:`\u{1D565}`,topfork:`\u2ADA`,tosa:`\u2929`,tprime:`\u2034`,trade:`\u2122`,triangle:`\u25B5`,triangledown:`\u25BF`,triangleleft:`\u25C3`,trianglelefteq:`\u22B4`,triangleq:`\u225C`,triangleright:`\u25B9`,trianglerighteq:`\u22B5`,tridot:`\u25EC`,trie:`\u225C`,triminus:`\u2A3A`,triplus:`\u2A39`,trisb:`\u29CD`,tritime:`\u2A3B`,trpezium:`\u23E2`,tscr:`\u{1D4C9}`,tscy:`\u0446`,tshcy:`\u045B`,tstrok:`\u0167`,twixt:`\u226C`,twoheadleftarrow:`\u219E`,twoheadrightarrow:`\u21A0`,uArr:`\u21D1`,uHar:`\u2963`,uacute:`\u00FA`,uarr:`\u2191`,ubrcy:`\u045E`,ubreve:`\u016D`,ucirc:`\u00FB`,ucy:`\u0443`,udarr:`\u21C5`,udblac:`\u0171`,udhar:`\u296E`,ufisht:`\u297E`,ufr:`\u{1D532}`,ugrave:`\u00F9`,uharl:`\u21BF`,uharr:`\u21BE`,uhblk:`\u2580`,ulcorn:`\u231C`,ulcorner:`\u231C`,ulcrop:`\u230F`,ultri:`\u25F8`,umacr:`\u016B`,uml:`\u00A8`,uogon:`\u0173`,uopf:`\u{1D566}`,uparrow:`\u2191`,updownarrow:`\u2195`,upharpoonleft:`\u21BF`,upharpoonright:`\u21BE`,uplus:`\u228E`,upsi:`\u03C5`,upsih:`\u03D2`,upsilon:`\u03C5`,upuparrows:`\u21C8`,urcorn:`\u231D`,urcorner:`\u231D`,urcrop:`\u230E`,uring:`\u016F`,urtri:`\u25F9`,uscr:`\u{1D4CA}`,utdot:`\u22F0`,utilde:`\u0169`,utri:`\u25B5`,utrif:`\u25B4`,uuarr:`\u21C8`,uuml:`\u00FC`,uwangle:`\u29A7`,vArr:`\u21D5`,vBar:`\u2AE8`,vBarv:`\u2AE9`,vDash:`\u22A8`,vangrt:`\u299C`,varepsilon:`\u03F5`,varkappa:`\u03F0`,varnothing:`\u2205`,varphi:`\u03D5`,varpi:`\u03D6`,varpropto:`\u221D`,varr:`\u2195`,varrho:`\u03F1`,varsigma:`\u03C2`,varsubsetneq:`\u228A\uFE00`,varsubsetneqq:`\u2ACB\uFE00`,varsupsetneq:`\u228B\uFE00`,varsupsetneqq:`\u2ACC\uFE00`,vartheta:`\u03D1`,vartriangleleft:`\u22B2`,vartriangleright:`\u22B3`,vcy:`\u0432`,vdash:`\u22A2`,vee:`\u2228`,veebar:`\u22BB`,veeeq:`\u225A`,vellip:`\u22EE`,verbar:`|`,vert:`|`,vfr:`\u{1D533}`,vltri:`\u22B2`,vnsub:`\u2282\u20D2`,vnsup:`\u2283\u20D2`,vopf:`\u{1D567}`,vprop:`\u221D`,vrtri:`\u22B3`,vscr:`\u{1D4CB}`,vsubnE:`\u2ACB\uFE00`,vsubne:`\u228A\uFE00`,vsupnE:`\u2ACC\uFE00`,vsupne:`\u228B\uFE00`,vzigzag:`\u299A`,wcirc:`\u0175`,wedbar:`\u2A5F`,wedge:`\u2227`,wedgeq:`\u2259`,weierp:`\u2118`,wfr:`\u{1D534}`,wopf:`\u{1D568}`,wp:`\u2118`,wr:`\u2240`,wreath:`\u2240`,wscr:`\u{1D4CC}`,xcap:`\u22C2`,xcirc:`\u25EF`,xcup:`\u22C3`,xdtri:`\u25BD`,xfr:`\u{1D535}`,xhArr:`\u27FA`,xharr:`\u27F7`,xi:`\u03BE`,xlArr:`\u27F8`,xlarr:`\u27F5`,xmap:`\u27FC`,xnis:`\u22FB`,xodot:`\u2A00`,xopf:`\u{1D569}`,xoplus:`\u2A01`,xotime:`\u2A02`,xrArr:`\u27F9`,xrarr:`\u27F6`,xscr:`\u{1D4CD}`,xsqcup:`\u2A06`,xuplus:`\u2A04`,xutri:`\u25B3`,xvee:`\u22C1`,xwedge:`\u22C0`,yacute:`\u00FD`,yacy:`\u044F`,ycirc:`\u0177`,ycy:`\u044B`,yen:`\u00A5`,yfr:`\u{1D536}`,yicy:`\u0457`,yopf:`\u{1D56A}`,yscr:`\u{1D4CE}`,yucy:`\u044E`,yuml:`\u00FF`,zacute:`\u017A`,zcaron:`\u017E`,zcy:`\u0437`,zdot:`\u017C`,zeetrf:`\u2128`,zeta:`\u03B6`,zfr:`\u{1D537}`,zhcy:`\u0436`,zigrarr:`\u21DD`,zopf:`\u{1D56B}`,zscr:`\u{1D4CF}`,zwj:`\u200D`,zwnj:`\u200C`},mn={}.hasOwnProperty;function hn(e){return mn.call(pn,e)?pn[e]:!1}function gn(e,t,n,r){let i=e.length,a=0,o;if(t=t<0?-t>i?0:i+t:t>i?i:t,n=n>0?n:0,r.length<1e4)(o=Array.from(r)).unshift(t,n),e.splice(...o);else for(n&&e.splice(t,n);a<r.length;)(o=r.slice(a,a+1e4)).unshift(t,0),e.splice(...o),a+=1e4,t+=1e4}function G(e,t){return e.length>0?(gn(e,e.length,0,t),e):t}let _n={}.hasOwnProperty;function er(e){let t={},n=-1;for(;++n<e.length;)tr(t,e[n]);return t}function tr(e,t){let n;for(n in t){let r=(_n.call(e,n)?e[n]:void 0)||(e[n]={}),i=t[n],a;if(i)for(a in i){_n.call(r,a)||(r[a]=[]);let e=i[a];nr(r[a],Array.isArray(e)?e:e?[e]:[])}}}function nr(e,t){let n=-1,r=[];for(;++n<t.length;)(t[n].add===`after`?e:r).push(t[n]);gn(e,0,0,r)}function rr(e,t){let n=Number.parseInt(e,t);return n<9||n===11||n>13&&n<32||n>126&&n<160||n>55295&&n<57344||n>64975&&n<65008||(n&65535)==65535||(n&65535)==65534||n>1114111?`\uFFFD`:String.fromCodePoint(n)}function ir(e){return e.replace(/[\\t\\n\\r ]+/g,` `).replace(/^ | $/g,``).toLowerCase().toUpperCase()}let K=n(/[A-Za-z]/),q=n(/[\\dA-Za-z]/),ar=n(/[#-\'*+\\--9=?A-Z^-~]/);function or(e){return e!==null&&(e<32||e===127)}let sr=n(/\\d/),cr=n(/[\\dA-Fa-f]/),lr=n(/[!-/:-@[-`{-~]/);function J(e){return e!==null&&e<-2}function Y(e){return e!==null&&(e<0||e===32)}function X(e){return e===-2||e===-1||e===32}let ur=n(/\\p{P}|\\p{S}/u),dr=n(/\\s/);function n(e){return function(t){return t!==null&&t>-1&&e.test(String.fromCharCode(t))}}({}).hasOwnProperty;function Z(e,t,n,r){let i=r?r-1:1/0,a=0;return function(r){return X(r)?(e.enter(n),o(r)):t(r)};function o(r){return X(r)&&a++<i?(e.consume(r),o):(e.exit(n),t(r))}}function pr(e,t,n,r,i,a){let o=0;return function(t){return a>0&&X(t)?(e.enter(r),s(t)):c(t)};function s(t){return X(t)&&o<a?(e.consume(t),o++,s):(e.exit(r),c(t))}function c(e){return o>=i?t(e):n(e)}}let mr={tokenize:function(e){let t=e.attempt(this.parser.constructs.contentInitial,function(n){if(n===null)e.consume(n);else return e.enter(`lineEnding`),e.consume(n),e.exit(`lineEnding`),Z(e,t,`linePrefix`)},function(t){return e.enter(`paragraph`),r(t)}),n;return t;function r(t){let r=e.enter(`chunkText`,{contentType:`text`,previous:n});return n&&(n.next=r),n=r,i(t)}function i(t){if(t===null)e.exit(`chunkText`),e.exit(`paragraph`),e.consume(t);else return J(t)?(e.consume(t),e.exit(`chunkText`),r):(e.consume(t),i)}}};var hr=class{constructor(){this.index=new Map,this.map=[]}add(e,t,n){gr(this,e,t,n,!1)}addBefore(e,t,n){gr(this,e,t,n,!0)}consume(e){if(this.map.sort(function(e,t){return e[0]-t[0]}),this.map.length===0)return;let t=this.map.length,n=[];for(;t>0;)--t,n.push(e.slice(this.map[t][0]+this.map[t][1]),this.map[t][2]),e.length=this.map[t][0];n.push(e.slice()),e.length=0;let r=n.pop();for(;r;){for(let t of r)e.push(t);r=n.pop()}this.map.length=0,this.index.clear()}};function gr(e,t,n,r,i){if(n===0&&r.length===0)return;let a=e.index.get(t);if(a){a[1]+=n,i?(r.push(...a[2]),a[2]=r):a[2].push(...r);return}let o=[t,n,r];e.map.push(o),e.index.set(t,o)}let _r={tokenize:function(e){let t=this,n=[],r=0,i,a,o;return s;function s(i){if(r<n.length){let a=n[r];return t.containerState=a[1],e.attempt(a[0].continuation,c,l)(i)}return l(i)}function c(e){if(r++,t.containerState._closeFlow){t.containerState._closeFlow=void 0,i&&v();let n=t.events.length,a=n,o;for(;a--;)if(t.events[a][0]===`exit`&&t.events[a][1].type===`chunkFlow`){o=t.events[a][1].end;break}_(r);let s=n;for(;s<t.events.length;)t.events[s][1].end={...o},s++;let c=new hr;return c.add(a+1,0,t.events.slice(n)),c.add(n,s-n,[]),c.consume(t.events),l(e)}return s(e)}function l(a){if(r===n.length){if(!i)return f(a);if(i.currentConstruct&&i.currentConstruct.concrete)return m(a);t.interrupt=!(!i.currentConstruct||i._gfmTableDynamicInterruptHack)}return t.containerState={},e.check(ei,u,d)(a)}function u(e){return i&&v(),_(r),f(e)}function d(e){return t.parser.lazy[t.now().line]=r!==n.length,o=t.now().offset,m(e)}function f(n){return t.containerState={},e.attempt(ei,p,m)(n)}function p(e){return r++,n.push([t.currentConstruct,t.containerState]),f(e)}function m(n){if(n===null)i&&v(),_(0),e.consume(n);else return i||=t.parser.flow(t.now()),e.enter(`chunkFlow`,{_tokenizer:i,contentType:`flow`,previous:a}),h(n)}function h(n){if(n===null)g(e.exit(`chunkFlow`),!0),_(0),e.consume(n);else return J(n)?(e.consume(n),g(e.exit(`chunkFlow`)),r=0,t.interrupt=void 0,s):(e.consume(n),h)}function g(e,n){let s=t.sliceStream(e);if(n&&s.push(null),e.previous=a,a&&(a.next=e),a=e,i.defineSkip(e.start),i.write(s),t.parser.lazy[e.start.line]){let e=i.events.length;for(;e--;)if(i.events[e][1].start.offset<o&&(!i.events[e][1].end||i.events[e][1].end.offset>o))return;let n=t.events.length,a=n,s,c;for(;a--;)if(t.events[a][0]===`exit`&&t.events[a][1].type===`chunkFlow`){if(s){c=t.events[a][1].end;break}s=!0}for(_(r),e=n;e<t.events.length;)t.events[e][1].end={...c},e++;let l=new hr;l.add(a+1,0,t.events.slice(n)),l.add(n,e-n,[]),l.consume(t.events)}}function _(r){let i=n.length;for(;i-->r;){let r=n[i];t.containerState=r[1],r[0].exit.call(t,e)}n.length=r}function v(){i.write([null]),a=void 0,i=void 0,t.containerState._closeFlow=void 0}}},ei={tokenize:function(e,t,n){return Z(e,e.attempt(this.parser.constructs.document,t,n),`linePrefix`,this.parser.constructs.disable.null.includes(`codeIndented`)?void 0:4)}};function ti(e){if(e===null||Y(e)||dr(e))return 1;if(ur(e))return 2}function ni(e,t,n){let r=[],i=-1;for(;++i<e.length;){let a=e[i].resolveAll;a&&!r.includes(a)&&(t=a(t,n),r.push(a))}return t}let r={name:`attention`,resolveAll:function(e,t){let n=-1,r;for(;++n<e.length;)if(e[n][0]===`enter`&&e[n][1].type===`attentionSequence`&&e[n][1]._close){let i=n;for(;i--;)if(e[i][0]===`exit`&&e[i][1].type===`attentionSequence`&&e[i][1]._open&&t.sliceSerialize(e[i][1]).charCodeAt(0)===t.sliceSerialize(e[n][1]).charCodeAt(0)){if((e[i][1]._close||e[n][1]._open)&&(e[n][1].end.offset-e[n][1].start.offset)%3&&!((e[i][1].end.offset-e[i][1].start.offset+e[n][1].end.offset-e[n][1].start.offset)%3))continue;let a=e[i][1].end.offset-e[i][1].start.offset>1&&e[n][1].end.offset-e[n][1].start.offset>1?2:1,o={...e[i][1].end},s={...e[n][1].start};ri(o,-a),ri(s,a);let c={type:a>1?`strongSequence`:`emphasisSequence`,start:o,end:{...e[i][1].end}},l={type:a>1?`strongSequence`:`emphasisSequence`,start:{...e[n][1].start},end:s},u={type:a>1?`strongText`:`emphasisText`,start:{...e[i][1].end},end:{...e[n][1].start}},d={type:a>1?`strong`:`emphasis`,start:{...c.start},end:{...l.end}};e[i][1].end={...c.start},e[n][1].start={...l.end},r=[],e[i][1].end.offset-e[i][1].start.offset&&(r=G(r,[[`enter`,e[i][1],t],[`exit`,e[i][1],t]])),r=G(r,[[`enter`,d,t],[`enter`,c,t],[`exit`,c,t],[`enter`,u,t]]),r=G(r,ni(t.parser.constructs.insideSpan.null,e.slice(i+1,n),t)),r=G(r,[[`exit`,u,t],[`enter`,l,t],[`exit`,l,t],[`exit`,d,t]]);let f=0;e[n][1].end.offset-e[n][1].start.offset&&(f=2,r=G(r,[[`enter`,e[n][1],t],[`exit`,e[n][1],t]])),gn(e,i-1,n-i+3,r),n=i+r.length-f-2;break}}for(n=-1;++n<e.length;)e[n][1].type===`attentionSequence`&&(e[n][1].type=`data`);return e},tokenize:function(e,t){let n=this.parser.constructs.attentionMarkers.null,r=this.previous,i=ti(r),a;return function(t){return a=t,e.enter(`attentionSequence`),o(t)};function o(s){if(s===a)return e.consume(s),o;let c=e.exit(`attentionSequence`),l=ti(s),u=!l||l===2&&i||n.includes(s)&&s!==42&&s!==95,d=!i||i===2&&l||n.includes(r)&&r!==42&&r!==95;return c._open=!!(a===42?u:u&&(i||!d)),c._close=!!(a===42?d:d&&(l||!u)),t(s)}}};function ri(e,t){e.column+=t,e.offset+=t,e._bufferIndex+=t}let ii={name:`autolink`,tokenize:function(e,t,n){let r=0;return function(t){return e.enter(`autolink`),e.enter(`autolinkMarker`),e.consume(t),e.exit(`autolinkMarker`),e.enter(`autolinkProtocol`),i};function i(t){return K(t)?(e.consume(t),a):t===64?n(t):c(t)}function a(e){return e===43||e===45||e===46||q(e)?(r=1,o(e)):c(e)}function o(t){return t===58?(e.consume(t),r=0,s):(t===43||t===45||t===46||q(t))&&r++<32?(e.consume(t),o):(r=0,c(t))}function s(r){return r===62?(e.exit(`autolinkProtocol`),e.enter(`autolinkMarker`),e.consume(r),e.exit(`autolinkMarker`),e.exit(`autolink`),t):r===null||r===32||r===60||or(r)?n(r):(e.consume(r),s)}function c(t){return t===64?(e.consume(t),l):ar(t)?(e.consume(t),c):n(t)}function l(e){return q(e)?u(e):n(e)}function u(n){return n===46?(e.consume(n),r=0,l):n===62?(e.exit(`autolinkProtocol`).type=`autolinkEmail`,e.enter(`autolinkMarker`),e.consume(n),e.exit(`autolinkMarker`),e.exit(`autolink`),t):d(n)}function d(t){if((t===45||q(t))&&r++<63){let n=t===45?d:u;return e.consume(t),n}return n(t)}}},ai={partial:!0,tokenize:function(e,t,n){return function(t){return X(t)?Z(e,r,`linePrefix`)(t):r(t)};function r(e){return e===null||J(e)?t(e):n(e)}}},oi={continuation:{tokenize:function(e,t,n){let r=this;return function(t){return X(t)?Z(e,i,`linePrefix`,r.parser.constructs.disable.null.includes(`codeIndented`)?void 0:4)(t):i(t)};function i(r){return e.attempt(oi,t,n)(r)}}},exit:function(e){e.exit(`blockQuote`)},name:`blockQuote`,tokenize:function(e,t,n){let r=this;return function(t){if(t===62){let n=r.containerState;return n.open||=(e.enter(`blockQuote`,{_container:!0}),!0),e.enter(`blockQuotePrefix`),e.enter(`blockQuoteMarker`),e.consume(t),e.exit(`blockQuoteMarker`),i}return n(t)};function i(n){return X(n)?(e.enter(`blockQuotePrefixWhitespace`),e.consume(n),e.exit(`blockQuotePrefixWhitespace`),e.exit(`blockQuotePrefix`),t):(e.exit(`blockQuotePrefix`),t(n))}}},si={name:`characterEscape`,tokenize:function(e,t,n){return function(t){return e.enter(`characterEscape`),e.enter(`escapeMarker`),e.consume(t),e.exit(`escapeMarker`),r};function r(r){return lr(r)?(e.enter(`characterEscapeValue`),e.consume(r),e.exit(`characterEscapeValue`),e.exit(`characterEscape`),t):n(r)}}},ci={name:`characterReference`,tokenize:function(e,t,n){let r=this,i=0,a,o;return function(t){return e.enter(`characterReference`),e.enter(`characterReferenceMarker`),e.consume(t),e.exit(`characterReferenceMarker`),s};function s(t){return t===35?(e.enter(`characterReferenceMarkerNumeric`),e.consume(t),e.exit(`characterReferenceMarkerNumeric`),c):(e.enter(`characterReferenceValue`),a=31,o=q,l(t))}function c(t){return t===88||t===120?(e.enter(`characterReferenceMarkerHexadecimal`),e.consume(t),e.exit(`characterReferenceMarkerHexadecimal`),e.enter(`characterReferenceValue`),a=6,o=cr,l):(e.enter(`characterReferenceValue`),a=7,o=sr,l(t))}function l(s){if(s===59&&i){let i=e.exit(`characterReferenceValue`);return o===q&&!hn(r.sliceSerialize(i))?n(s):(e.enter(`characterReferenceMarker`),e.consume(s),e.exit(`characterReferenceMarker`),e.exit(`characterReference`),t)}return o(s)&&i++<a?(e.consume(s),l):n(s)}}},li={partial:!0,tokenize:function(e,t,n){let r=this;return function(t){return t===null?n(t):(e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),i)};function i(e){return r.parser.lazy[r.now().line]?n(e):t(e)}}},ui={concrete:!0,name:`codeFenced`,tokenize:function(e,t,n){let r=this,i={partial:!0,tokenize:function(e,t,n){let i=0;return function(t){return e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),a};function a(t){return e.enter(`codeFencedFence`),X(t)?Z(e,c,`linePrefix`,r.parser.constructs.disable.null.includes(`codeIndented`)?void 0:4)(t):c(t)}function c(t){return t===s?(e.enter(`codeFencedFenceSequence`),l(t)):n(t)}function l(t){return t===s?(i++,e.consume(t),l):i>=o?(e.exit(`codeFencedFenceSequence`),X(t)?Z(e,u,`whitespace`)(t):u(t)):n(t)}function u(r){return r===null||J(r)?(e.exit(`codeFencedFence`),t(r)):n(r)}}},a=0,o=0,s;return function(e){return c(e)};function c(t){let n=r.events[r.events.length-1];return a=n&&n[1].type===`linePrefix`?n[2].sliceSerialize(n[1],!0).length:0,s=t,e.enter(`codeFenced`),e.enter(`codeFencedFence`),e.enter(`codeFencedFenceSequence`),l(t)}function l(t){return t===s?(o++,e.consume(t),l):o<3?n(t):(e.exit(`codeFencedFenceSequence`),X(t)?Z(e,u,`whitespace`)(t):u(t))}function u(n){return n===null||J(n)?(e.exit(`codeFencedFence`),r.interrupt?t(n):e.check(li,m,y)(n)):(e.enter(`codeFencedFenceInfo`),e.enter(`chunkString`,{contentType:`string`}),d(n))}function d(t){return t===null||J(t)?(e.exit(`chunkString`),e.exit(`codeFencedFenceInfo`),u(t)):X(t)?(e.exit(`chunkString`),e.exit(`codeFencedFenceInfo`),Z(e,f,`whitespace`)(t)):t===96&&t===s?n(t):(e.consume(t),d)}function f(t){return t===null||J(t)?u(t):(e.enter(`codeFencedFenceMeta`),e.enter(`chunkString`,{contentType:`string`}),p(t))}function p(t){return t===null||J(t)?(e.exit(`chunkString`),e.exit(`codeFencedFenceMeta`),u(t)):t===96&&t===s?n(t):(e.consume(t),p)}function m(t){return e.attempt(i,y,h)(t)}function h(t){return e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),g}function g(t){return a>0&&X(t)?Z(e,_,`linePrefix`,a+1)(t):_(t)}function _(t){return t===null||J(t)?e.check(li,m,y)(t):(e.enter(`codeFlowValue`),v(t))}function v(t){return t===null||J(t)?(e.exit(`codeFlowValue`),_(t)):(e.consume(t),v)}function y(n){return e.exit(`codeFenced`),t(n)}}},di={name:`codeIndented`,tokenize:function(e,t,n){return function(t){return e.enter(`codeIndented`),pr(e,r,n,`linePrefix`,4,4)(t)};function r(t){return t===null?a(t):J(t)?e.attempt(fi,r,a)(t):(e.enter(`codeFlowValue`),i(t))}function i(t){return t===null||J(t)?(e.exit(`codeFlowValue`),r(t)):(e.consume(t),i)}function a(n){return e.exit(`codeIndented`),t(n)}}},fi={partial:!0,tokenize:function(e,t,n){let r=this;return i;function i(o){return r.parser.lazy[r.now().line]?n(o):J(o)?(e.enter(`lineEnding`),e.consume(o),e.exit(`lineEnding`),i):pr(e,t,a,`linePrefix`,4,4)(o)}function a(e){return J(e)?i(e):n(e)}}},pi={name:`codeText`,previous:function(e){return e!==96||this.events[this.events.length-1][1].type===`characterEscape`},resolve:function(e){let t=e.length-4,n=3,r,i;if((e[n][1].type===`lineEnding`||e[n][1].type===`space`)&&(e[t][1].type===`lineEnding`||e[t][1].type===`space`)){for(r=n;++r<t;)if(e[r][1].type===`codeTextData`){e[n][1].type=`codeTextPadding`,e[t][1].type=`codeTextPadding`,n+=2,t-=2;break}}for(r=n-1,t++;++r<=t;)i===void 0?r!==t&&e[r][1].type!==`lineEnding`&&(i=r):(r===t||e[r][1].type===`lineEnding`)&&(e[i][1].type=`codeTextData`,r!==i+2&&(e[i][1].end=e[r-1][1].end,e.splice(i+2,r-i-2),t-=r-i-2,r=i+2),i=void 0);return e},tokenize:function(e,t,n){let r=0,i,a;return function(t){return e.enter(`codeText`),e.enter(`codeTextSequence`),o(t)};function o(t){return t===96?(e.consume(t),r++,o):(e.exit(`codeTextSequence`),s(t))}function s(t){return t===null?n(t):t===32?(e.enter(`space`),e.consume(t),e.exit(`space`),s):t===96?(a=e.enter(`codeTextSequence`),i=0,l(t)):J(t)?(e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),s):(e.enter(`codeTextData`),c(t))}function c(t){return t===null||t===32||t===96||J(t)?(e.exit(`codeTextData`),s(t)):(e.consume(t),c)}function l(n){return n===96?(e.consume(n),i++,l):i===r?(e.exit(`codeTextSequence`),e.exit(`codeText`),t(n)):(a.type=`codeTextData`,c(n))}}};var mi=class{constructor(e){this.left=e?[...e]:[],this.right=[]}get(e){if(e<0||e>=this.left.length+this.right.length)throw RangeError("Cannot access index `"+e+"` in a splice buffer of size `"+(this.left.length+this.right.length)+"`");return e<this.left.length?this.left[e]:this.right[this.right.length-e+this.left.length-1]}get length(){return this.left.length+this.right.length}shift(){return this.setCursor(0),this.right.pop()}slice(e,t){let n=t??1/0;return n<this.left.length?this.left.slice(e,n):e>this.left.length?this.right.slice(this.right.length-n+this.left.length,this.right.length-e+this.left.length).reverse():this.left.slice(e).concat(this.right.slice(this.right.length-n+this.left.length).reverse())}splice(e,t,n){let r=t||0;this.setCursor(Math.trunc(e));let i=this.right.splice(this.right.length-r,1/0);return n&&hi(this.left,n),i.reverse()}pop(){return this.setCursor(1/0),this.left.pop()}push(e){this.setCursor(1/0),this.left.push(e)}pushMany(e){this.setCursor(1/0),hi(this.left,e)}unshift(e){this.setCursor(0),this.right.push(e)}unshiftMany(e){this.setCursor(0),hi(this.right,e.reverse())}setCursor(e){if(!(e===this.left.length||e>this.left.length&&this.right.length===0||e<0&&this.left.length===0)){if(e<this.left.length){let t=this.left.splice(e,1/0);hi(this.right,t.reverse())}else{let t=this.right.splice(this.left.length+this.right.length-e,1/0);hi(this.left,t.reverse())}}}};function hi(e,t){let n=0;if(t.length<1e4)e.push(...t);else for(;n<t.length;)e.push(...t.slice(n,n+1e4)),n+=1e4}function gi(e){let t={},n=-1,r,i,a,o,s,c,l,u=new mi(e);for(;++n<u.length;){for(;n in t;)n=t[n];if(r=u.get(n),n&&r[1].type===`chunkFlow`&&u.get(n-1)[1].type===`listItemPrefix`&&(c=r[1]._tokenizer.events,(a=0)<c.length&&c[a][1].type===`lineEndingBlank`&&(a+=2),a<c.length&&c[a][1].type===`content`))for(;++a<c.length&&c[a][1].type!==`content`;)c[a][1].type===`chunkText`&&(c[a][1]._isInFirstContentOfListItem=!0,a++);if(r[0]===`enter`)r[1].contentType&&(Object.assign(t,_i(u,n)),n=t[n],l=!0);else if(r[1]._container){for(a=n,i=void 0;a--;)if((o=u.get(a))[1].type===`lineEnding`||o[1].type===`lineEndingBlank`)o[0]===`enter`&&(i&&(u.get(i)[1].type=`lineEndingBlank`),o[1].type=`lineEnding`,i=a);else if(o[1].type!==`linePrefix`&&o[1].type!==`listItemIndent`)break;i&&(r[1].end={...u.get(i)[1].start},(s=u.slice(i,n)).unshift(r),u.splice(i,n-i+1,s))}}return gn(e,0,1/0,u.slice(0)),!l}function _i(e,t){let n=e.get(t)[1],r=e.get(t)[2],i=t-1,a=[],o=n._tokenizer;o||(o=r.parser[n.contentType](n.start),n._contentTypeTextTrailing&&(o._contentTypeTextTrailing=!0));let s=o.events,c=[],l={},u,d,f=-1,p=n,m=0,h=0,g=[h];for(;p;){for(;e.get(++i)[1]!==p;);a.push(i),p._tokenizer||(u=r.sliceStream(p),p.next||u.push(null),d&&o.defineSkip(p.start),p._isInFirstContentOfListItem&&(o._gfmTasklistFirstContentOfListItem=!0),o.write(u),p._isInFirstContentOfListItem&&(o._gfmTasklistFirstContentOfListItem=void 0)),d=p,p=p.next}for(p=n;++f<s.length;)s[f][0]===`exit`&&s[f-1][0]===`enter`&&s[f][1].type===s[f-1][1].type&&s[f][1].start.line!==s[f][1].end.line&&(h=f+1,g.push(h),p._tokenizer=void 0,p.previous=void 0,p=p.next);for(o.events=[],p?(p._tokenizer=void 0,p.previous=void 0):g.pop(),f=g.length;f--;){let t=s.slice(g[f],g[f+1]),n=a.pop();c.push([n,n+t.length-1]),e.splice(n,2,t)}for(c.reverse(),f=-1;++f<c.length;)l[m+c[f][0]]=m+c[f][1],m+=c[f][1]-c[f][0]-1;return l}let ea={resolve:function(e){return gi(e),e},tokenize:function(e,t){let n;return function(t){return e.enter(`content`),n=e.enter(`chunkContent`,{contentType:`content`}),r(t)};function r(t){return t===null?i(t):J(t)?e.check(ta,a,i)(t):(e.consume(t),r)}function i(n){return e.exit(`chunkContent`),e.exit(`content`),t(n)}function a(t){return e.consume(t),e.exit(`chunkContent`),n.next=e.enter(`chunkContent`,{contentType:`content`,previous:n}),n=n.next,r}}},ta={partial:!0,tokenize:function(e,t,n){let r=this;return function(t){return e.exit(`chunkContent`),e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),Z(e,i,`linePrefix`)};function i(i){if(i===null||J(i))return n(i);let a=r.events[r.events.length-1];return!r.parser.constructs.disable.null.includes(`codeIndented`)&&a&&a[1].type===`linePrefix`&&a[2].sliceSerialize(a[1],!0).length>=4?t(i):e.interrupt(r.parser.constructs.flow,n,t)(i)}}};function na(e,t,n,r,i,a,o,s,c){let l=c||1/0,u=0;return function(t){return t===60?(e.enter(r),e.enter(i),e.enter(a),e.consume(t),e.exit(a),d):t===null||t===32||t===41||or(t)?n(t):(e.enter(r),e.enter(o),e.enter(s),e.enter(`chunkString`,{contentType:`string`}),m(t))};function d(n){return n===62?(e.enter(a),e.consume(n),e.exit(a),e.exit(i),e.exit(r),t):(e.enter(s),e.enter(`chunkString`,{contentType:`string`}),f(n))}function f(t){return t===62?(e.exit(`chunkString`),e.exit(s),d(t)):t===null||t===60||J(t)?n(t):(e.consume(t),t===92?p:f)}function p(t){return t===60||t===62||t===92?(e.consume(t),f):f(t)}function m(i){return!u&&(i===null||i===41||Y(i))?(e.exit(`chunkString`),e.exit(s),e.exit(o),e.exit(r),t(i)):u<l&&i===40?(e.consume(i),u++,m):i===41?(e.consume(i),u--,m):i===null||i===32||i===40||or(i)?n(i):(e.consume(i),i===92?h:m)}function h(t){return t===40||t===41||t===92?(e.consume(t),m):m(t)}}function ra(e,t,n,r,i,a){let o=this,s=0,c;return function(t){return e.enter(r),e.enter(i),e.consume(t),e.exit(i),e.enter(a),l};function l(d){return s>999||d===null||d===91||d===93&&!c||d===94&&!s&&`_hiddenFootnoteSupport`in o.parser.constructs?n(d):d===93?(e.exit(a),e.enter(i),e.consume(d),e.exit(i),e.exit(r),t):J(d)?(e.enter(`lineEnding`),e.consume(d),e.exit(`lineEnding`),l):(e.enter(`chunkString`,{contentType:`string`}),u(d))}function u(t){return t===null||t===91||t===93||J(t)||s++>999?(e.exit(`chunkString`),l(t)):(e.consume(t),c||=!X(t),t===92?d:u)}function d(t){return t===91||t===92||t===93?(e.consume(t),s++,u):u(t)}}function ia(e,t,n,r,i,a){let o;return function(t){return t===34||t===39||t===40?(e.enter(r),e.enter(i),e.consume(t),e.exit(i),o=t===40?41:t,s):n(t)};function s(n){return n===o?(e.enter(i),e.consume(n),e.exit(i),e.exit(r),t):(e.enter(a),c(n))}function c(t){return t===o?(e.exit(a),s(o)):t===null?n(t):J(t)?(e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),Z(e,c,`linePrefix`)):(e.enter(`chunkString`,{contentType:`string`}),l(t))}function l(t){return t===o||t===null||J(t)?(e.exit(`chunkString`),c(t)):(e.consume(t),t===92?u:l)}function u(t){return t===o||t===92?(e.consume(t),l):l(t)}}function aa(e,t){let n;return r;function r(i){return J(i)?(e.enter(`lineEnding`),e.consume(i),e.exit(`lineEnding`),n=!0,r):X(i)?Z(e,r,n?`linePrefix`:`lineSuffix`)(i):t(i)}}let oa={name:`definition`,tokenize:function(e,t,n){let r=this,i;return function(t){return e.enter(`definition`),a(t)};function a(t){return ra.call(r,e,o,n,`definitionLabel`,`definitionLabelMarker`,`definitionLabelString`)(t)}function o(t){return i=ir(r.sliceSerialize(r.events[r.events.length-1][1]).slice(1,-1)),t===58?(e.enter(`definitionMarker`),e.consume(t),e.exit(`definitionMarker`),s):n(t)}function s(t){return Y(t)?aa(e,c)(t):c(t)}function c(t){return na(e,l,n,`definitionDestination`,`definitionDestinationLiteral`,`definitionDestinationLiteralMarker`,`definitionDestinationRaw`,`definitionDestinationString`)(t)}function l(t){return e.attempt(sa,u,u)(t)}function u(t){return X(t)?Z(e,d,`whitespace`)(t):d(t)}function d(a){return a===null||J(a)?(e.exit(`definition`),r.parser.defined.push(i),t(a)):n(a)}}},sa={partial:!0,tokenize:function(e,t,n){return function(t){return Y(t)?aa(e,r)(t):n(t)};function r(t){return ia(e,i,n,`definitionTitle`,`definitionTitleMarker`,`definitionTitleString`)(t)}function i(t){return X(t)?Z(e,a,`whitespace`)(t):a(t)}function a(e){return e===null||J(e)?t(e):n(e)}}},ca={name:`hardBreakEscape`,tokenize:function(e,t,n){return function(t){return e.enter(`hardBreakEscape`),e.consume(t),r};function r(r){return J(r)?(e.exit(`hardBreakEscape`),t(r)):n(r)}}},la={name:`headingAtx`,resolve:function(e,t){let n=e.length-2,r=3;if(e[r][1].type===`whitespace`&&(r+=2),n-2>r&&e[n][1].type===`whitespace`&&(n-=2),e[n][1].type===`atxHeadingSequence`&&(r===n-1||n-4>r&&e[n-2][1].type===`whitespace`)&&(n-=r+1===n?2:4),n>r){let i={type:`atxHeadingText`,start:e[r][1].start,end:e[n][1].end},a={type:`chunkText`,start:e[r][1].start,end:e[n][1].end,contentType:`text`};gn(e,r,n-r+1,[[`enter`,i,t],[`enter`,a,t],[`exit`,a,t],[`exit`,i,t]])}return e},tokenize:function(e,t,n){let r=0;return function(t){return e.enter(`atxHeading`),i(t)};function i(t){return e.enter(`atxHeadingSequence`),a(t)}function a(t){return t===35&&r++<6?(e.consume(t),a):t===null||Y(t)?(e.exit(`atxHeadingSequence`),o(t)):n(t)}function o(n){return n===35?(e.enter(`atxHeadingSequence`),s(n)):n===null||J(n)?(e.exit(`atxHeading`),t(n)):X(n)?Z(e,o,`whitespace`)(n):(e.enter(`atxHeadingText`),c(n))}function s(t){return t===35?(e.consume(t),s):(e.exit(`atxHeadingSequence`),o(t))}function c(t){return t===null||t===35||Y(t)?(e.exit(`atxHeadingText`),o(t)):(e.consume(t),c)}}},ua=`address.article.aside.base.basefont.blockquote.body.caption.center.col.colgroup.dd.details.dialog.dir.div.dl.dt.fieldset.figcaption.figure.footer.form.frame.frameset.h1.h2.h3.h4.h5.h6.head.header.hr.html.iframe.legend.li.link.main.menu.menuitem.nav.noframes.ol.optgroup.option.p.param.search.section.summary.table.tbody.td.tfoot.th.thead.title.tr.track.ul`.split(`.`),da=[`pre`,`script`,`style`,`textarea`],fa={concrete:!0,name:`htmlFlow`,resolveTo:function(e){let t=e.length;for(;t--&&(e[t][0]!==`enter`||e[t][1].type!==`htmlFlow`););return t>1&&e[t-2][1].type===`linePrefix`&&(e[t][1].start=e[t-2][1].start,e[t+1][1].start=e[t-2][1].start,e.splice(t-2,2)),e},tokenize:function(e,t,n){let r=this,i,a,o,s,c;return function(e){return l(e)};function l(t){return e.enter(`htmlFlow`),e.enter(`htmlFlowData`),e.consume(t),u}function u(s){return s===33?(e.consume(s),d):s===47?(e.consume(s),a=!0,m):s===63?(e.consume(s),i=3,r.interrupt?t:A):K(s)?(e.consume(s),o=String.fromCharCode(s),h):n(s)}function d(a){return a===45?(e.consume(a),i=2,f):a===91?(e.consume(a),i=5,s=0,p):K(a)?(e.consume(a),i=4,r.interrupt?t:A):n(a)}function f(i){return i===45?(e.consume(i),r.interrupt?t:A):n(i)}function p(i){return i===`CDATA[`.charCodeAt(s++)?(e.consume(i),s===6?r.interrupt?t:T:p):n(i)}function m(t){return K(t)?(e.consume(t),o=String.fromCharCode(t),h):n(t)}function h(s){if(s===null||s===47||s===62||Y(s)){let c=s===47,l=o.toLowerCase();return!c&&!a&&da.includes(l)?(i=1,r.interrupt?t(s):T(s)):ua.includes(o.toLowerCase())?(i=6,c?(e.consume(s),g):r.interrupt?t(s):T(s)):(i=7,r.interrupt&&!r.parser.lazy[r.now().line]?n(s):a?_(s):v(s))}return s===45||q(s)?(e.consume(s),o+=String.fromCharCode(s),h):n(s)}function g(i){return i===62?(e.consume(i),r.interrupt?t:T):n(i)}function _(t){return X(t)?(e.consume(t),_):ee(t)}function v(t){return t===47?(e.consume(t),ee):t===58||t===95||K(t)?(e.consume(t),y):X(t)?(e.consume(t),v):ee(t)}function y(t){return t===45||t===46||t===58||t===95||q(t)?(e.consume(t),y):b(t)}function b(t){return t===61?(e.consume(t),x):X(t)?(e.consume(t),b):v(t)}function x(t){return t===null||t===60||t===61||t===62||t===96?n(t):t===34||t===39?(e.consume(t),c=t,S):X(t)?(e.consume(t),x):C(t)}function S(t){return t===c?(e.consume(t),c=null,w):t===null||J(t)?n(t):(e.consume(t),S)}function C(t){return t===null||t===34||t===39||t===47||t===60||t===61||t===62||t===96||Y(t)?b(t):(e.consume(t),C)}function w(e){return e===47||e===62||X(e)?v(e):n(e)}function ee(t){return t===62?(e.consume(t),te):n(t)}function te(t){return t===null||J(t)?T(t):X(t)?(e.consume(t),te):n(t)}function T(t){return t===45&&i===2?(e.consume(t),D):t===60&&i===1?(e.consume(t),O):t===62&&i===4?(e.consume(t),j):t===63&&i===3?(e.consume(t),A):t===93&&i===5?(e.consume(t),ie):J(t)&&(i===6||i===7)?(e.exit(`htmlFlowData`),e.check(pa,ae,E)(t)):t===null||J(t)?(e.exit(`htmlFlowData`),E(t)):(e.consume(t),T)}function E(t){return e.check(li,ne,ae)(t)}function ne(t){return e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),re}function re(t){return t===null||J(t)?E(t):(e.enter(`htmlFlowData`),T(t))}function D(t){return t===45?(e.consume(t),A):T(t)}function O(t){return t===47?(e.consume(t),o=``,k):T(t)}function k(t){if(t===62){let n=o.toLowerCase();return da.includes(n)?(e.consume(t),j):T(t)}return K(t)&&o.length<8?(e.consume(t),o+=String.fromCharCode(t),k):T(t)}function ie(t){return t===93?(e.consume(t),A):T(t)}function A(t){return t===62?(e.consume(t),j):t===45&&i===2?(e.consume(t),A):T(t)}function j(t){return t===null||J(t)?(e.exit(`htmlFlowData`),ae(t)):(e.consume(t),j)}function ae(n){return e.exit(`htmlFlow`),t(n)}}},pa={partial:!0,tokenize:function(e,t,n){return function(r){return e.enter(`lineEnding`),e.consume(r),e.exit(`lineEnding`),e.attempt(ai,t,n)}}},ma={name:`htmlText`,tokenize:function(e,t,n){let r=this,i,a,o;return function(t){return e.enter(`htmlText`),e.enter(`htmlTextData`),e.consume(t),s};function s(t){return t===33?(e.consume(t),c):t===47?(e.consume(t),b):t===63?(e.consume(t),v):K(t)?(e.consume(t),C):n(t)}function c(t){return t===45?(e.consume(t),l):t===91?(e.consume(t),a=0,p):K(t)?(e.consume(t),_):n(t)}function l(t){return t===45?(e.consume(t),f):n(t)}function u(t){return t===null?n(t):t===45?(e.consume(t),d):J(t)?(o=u,O(t)):(e.consume(t),u)}function d(t){return t===45?(e.consume(t),f):u(t)}function f(e){return e===62?D(e):e===45?d(e):u(e)}function p(t){return t===`CDATA[`.charCodeAt(a++)?(e.consume(t),a===6?m:p):n(t)}function m(t){return t===null?n(t):t===93?(e.consume(t),h):J(t)?(o=m,O(t)):(e.consume(t),m)}function h(t){return t===93?(e.consume(t),g):m(t)}function g(t){return t===62?D(t):t===93?(e.consume(t),g):m(t)}function _(t){return t===null||t===62?D(t):J(t)?(o=_,O(t)):(e.consume(t),_)}function v(t){return t===null?n(t):t===63?(e.consume(t),y):J(t)?(o=v,O(t)):(e.consume(t),v)}function y(e){return e===62?D(e):v(e)}function b(t){return K(t)?(e.consume(t),x):n(t)}function x(t){return t===45||q(t)?(e.consume(t),x):S(t)}function S(t){return J(t)?(o=S,O(t)):X(t)?(e.consume(t),S):D(t)}function C(t){return t===45||q(t)?(e.consume(t),C):t===47||t===62||Y(t)?w(t):n(t)}function w(t){return t===47?(e.consume(t),D):t===58||t===95||K(t)?(e.consume(t),ee):J(t)?(o=w,O(t)):X(t)?(e.consume(t),w):D(t)}function ee(t){return t===45||t===46||t===58||t===95||q(t)?(e.consume(t),ee):te(t)}function te(t){return t===61?(e.consume(t),T):J(t)?(o=te,O(t)):X(t)?(e.consume(t),te):w(t)}function T(t){return t===null||t===60||t===61||t===62||t===96?n(t):t===34||t===39?(e.consume(t),i=t,E):J(t)?(o=T,O(t)):X(t)?(e.consume(t),T):(e.consume(t),ne)}function E(t){return t===i?(e.consume(t),i=void 0,re):t===null?n(t):J(t)?(o=E,O(t)):(e.consume(t),E)}function ne(t){return t===null||t===34||t===39||t===60||t===61||t===96?n(t):t===47||t===62||Y(t)?w(t):(e.consume(t),ne)}function re(e){return e===47||e===62||Y(e)?w(e):n(e)}function D(r){return r===62?(e.consume(r),e.exit(`htmlTextData`),e.exit(`htmlText`),t):n(r)}function O(t){return e.exit(`htmlTextData`),e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),k}function k(t){return X(t)?Z(e,ie,`linePrefix`,r.parser.constructs.disable.null.includes(`codeIndented`)?void 0:4)(t):ie(t)}function ie(t){return e.enter(`htmlTextData`),o(t)}}},ha={name:`labelEnd`,resolveAll:function(e){let t=-1,n=[];for(;++t<e.length;){let r=e[t][1];if(n.push(e[t]),r.type===`labelImage`||r.type===`labelLink`||r.type===`labelEnd`){let e=r.type===`labelImage`?4:2;r.type=`data`,t+=e}}return e.length!==n.length&&gn(e,0,e.length,n),e},resolveTo:function(e,t){let n=e.length,r=0,i,a,o;for(;n--;){let t=e[n][1];if(i){if(t.type===`link`||t.type===`labelLink`&&t._inactive)break;e[n][0]===`enter`&&t.type===`labelLink`&&(t._inactive=!0)}else if(a){if(e[n][0]===`enter`&&(t.type===`labelImage`||t.type===`labelLink`)&&!t._balanced&&(i=n,t.type!==`labelLink`)){r=2;break}}else t.type===`labelEnd`&&(a=n)}let s={type:e[i][1].type===`labelLink`?`link`:`image`,start:{...e[i][1].start},end:{...e[e.length-1][1].end}},c={type:`label`,start:{...e[i][1].start},end:{...e[a][1].end}},l={type:`labelText`,start:{...e[i+r+2][1].end},end:{...e[a-2][1].start}};return o=[[`enter`,s,t],[`enter`,c,t]],o=G(o,e.slice(i+1,i+r+3)),o=G(o,[[`enter`,l,t]]),o=G(o,ni(t.parser.constructs.insideSpan.null,e.slice(i+r+4,a-3),t)),o=G(o,[[`exit`,l,t],e[a-2],e[a-1],[`exit`,c,t]]),o=G(o,e.slice(a+1)),o=G(o,[[`exit`,s,t]]),gn(e,i,e.length,o),e},tokenize:function(e,t,n){let r=this,i=r._labelStarts,a,o;if(i){for(;i.length>0&&i[i.length-1]._balanced;)i.pop();a=i[i.length-1]}return function(t){return a?a._inactive?u(t):(o=r.parser.defined.includes(ir(r.sliceSerialize({start:a.end,end:r.now()}))),e.enter(`labelEnd`),e.enter(`labelMarker`),e.consume(t),e.exit(`labelMarker`),e.exit(`labelEnd`),s):n(t)};function s(t){return t===40?e.attempt(ga,l,o?l:u)(t):t===91?e.attempt(_a,l,o?c:u)(t):o?l(t):u(t)}function c(t){return e.attempt(eo,l,u)(t)}function l(e){return i.pop(),t(e)}function u(e){return a._balanced=!0,n(e)}}},ga={tokenize:function(e,t,n){return function(t){return e.enter(`resource`),e.enter(`resourceMarker`),e.consume(t),e.exit(`resourceMarker`),r};function r(t){return Y(t)?aa(e,i)(t):i(t)}function i(t){return t===41?l(t):na(e,a,o,`resourceDestination`,`resourceDestinationLiteral`,`resourceDestinationLiteralMarker`,`resourceDestinationRaw`,`resourceDestinationString`,32)(t)}function a(t){return Y(t)?aa(e,s)(t):l(t)}function o(e){return n(e)}function s(t){return t===34||t===39||t===40?ia(e,c,n,`resourceTitle`,`resourceTitleMarker`,`resourceTitleString`)(t):l(t)}function c(t){return Y(t)?aa(e,l)(t):l(t)}function l(r){return r===41?(e.enter(`resourceMarker`),e.consume(r),e.exit(`resourceMarker`),e.exit(`resource`),t):n(r)}}},_a={tokenize:function(e,t,n){let r=this;return function(t){return ra.call(r,e,i,a,`reference`,`referenceMarker`,`referenceString`)(t)};function i(e){return r.parser.defined.includes(ir(r.sliceSerialize(r.events[r.events.length-1][1]).slice(1,-1)))?t(e):n(e)}function a(e){return n(e)}}},eo={tokenize:function(e,t,n){return function(t){return e.enter(`reference`),e.enter(`referenceMarker`),e.consume(t),e.exit(`referenceMarker`),r};function r(r){return r===93?(e.enter(`referenceMarker`),e.consume(r),e.exit(`referenceMarker`),e.exit(`reference`),t):n(r)}}},to={name:`labelStartImage`,resolveAll:ha.resolveAll,tokenize:function(e,t,n){let r=this,i;return function(t){return e.enter(`labelImage`),e.enter(`labelImageMarker`),e.consume(t),e.exit(`labelImageMarker`),a};function a(t){return t===91?(e.enter(`labelMarker`),e.consume(t),e.exit(`labelMarker`),i=e.exit(`labelImage`),o):n(t)}function o(e){return e===94&&`_hiddenFootnoteSupport`in r.parser.constructs?n(e):(r._labelStarts=r._labelStarts||[],r._labelStarts.push(i),t(e))}}},no={name:`labelStartLink`,resolveAll:ha.resolveAll,tokenize:function(e,t,n){let r=this,i;return function(t){return e.enter(`labelLink`),e.enter(`labelMarker`),e.consume(t),e.exit(`labelMarker`),i=e.exit(`labelLink`),a};function a(e){return e===94&&`_hiddenFootnoteSupport`in r.parser.constructs?n(e):(r._labelStarts=r._labelStarts||[],r._labelStarts.push(i),t(e))}}},ro={name:`lineEnding`,tokenize:function(e,t){return function(n){return e.enter(`lineEnding`),e.consume(n),e.exit(`lineEnding`),Z(e,t,`linePrefix`)}}},io={name:`thematicBreak`,tokenize:function(e,t,n){let r=0,i;return function(t){return e.enter(`thematicBreak`),a(t)};function a(e){return i=e,o(e)}function o(a){return a===i?(e.enter(`thematicBreakSequence`),s(a)):r>=3&&(a===null||J(a))?(e.exit(`thematicBreak`),t(a)):n(a)}function s(t){return t===i?(e.consume(t),r++,s):(e.exit(`thematicBreakSequence`),X(t)?Z(e,o,`whitespace`)(t):o(t))}}},$={continuation:{tokenize:function(e,t,n){let r=this;return r.containerState._closeFlow=void 0,e.check(ai,function(n){return r.containerState.furtherBlankLines=r.containerState.furtherBlankLines||r.containerState.initialBlankLine,Z(e,t,`listItemIndent`,r.containerState.size+1)(n)},function(n){return r.containerState.furtherBlankLines||!X(n)?(r.containerState.furtherBlankLines=void 0,r.containerState.initialBlankLine=void 0,i(n)):(r.containerState.furtherBlankLines=void 0,r.containerState.initialBlankLine=void 0,e.attempt(oo,t,i)(n))});function i(i){return r.containerState._closeFlow=!0,r.interrupt=void 0,Z(e,e.attempt($,t,n),`linePrefix`,r.parser.constructs.disable.null.includes(`codeIndented`)?void 0:4)(i)}}},exit:function(e){e.exit(this.containerState.type)},name:`list`,tokenize:function(e,t,n){let r=this,i=r.events[r.events.length-1],a=i&&i[1].type===`linePrefix`?i[2].sliceSerialize(i[1],!0).length:0,o=0;return function(t){let i=r.containerState.type||(t===42||t===43||t===45?`listUnordered`:`listOrdered`);if(i===`listUnordered`?!r.containerState.marker||t===r.containerState.marker:sr(t)){if(r.containerState.type||(r.containerState.type=i,e.enter(i,{_container:!0})),i===`listUnordered`)return e.enter(`listItemPrefix`),t===42||t===45?e.check(io,n,c)(t):c(t);if(!r.interrupt||t===49)return e.enter(`listItemPrefix`),e.enter(`listItemValue`),s(t)}return n(t)};function s(t){return sr(t)&&++o<10?(e.consume(t),s):(!r.interrupt||o<2)&&(r.containerState.marker?t===r.containerState.marker:t===41||t===46)?(e.exit(`listItemValue`),c(t)):n(t)}function c(t){return e.enter(`listItemMarker`),e.consume(t),e.exit(`listItemMarker`),r.containerState.marker=r.containerState.marker||t,e.check(ai,r.interrupt?n:l,e.attempt(ao,d,u))}function l(e){return r.containerState.initialBlankLine=!0,a++,d(e)}function u(t){return X(t)?(e.enter(`listItemPrefixWhitespace`),e.consume(t),e.exit(`listItemPrefixWhitespace`),d):n(t)}function d(n){return r.containerState.size=a+r.sliceSerialize(e.exit(`listItemPrefix`),!0).length,t(n)}}},ao={partial:!0,tokenize:function(e,t,n){let r=this;return Z(e,function(e){let i=r.events[r.events.length-1];return!X(e)&&i&&i[1].type===`listItemPrefixWhitespace`?t(e):n(e)},`listItemPrefixWhitespace`,r.parser.constructs.disable.null.includes(`codeIndented`)?void 0:5)}},oo={partial:!0,tokenize:function(e,t,n){let r=this;return Z(e,function(e){let i=r.events[r.events.length-1];return i&&i[1].type===`listItemIndent`&&i[2].sliceSerialize(i[1],!0).length===r.containerState.size?t(e):n(e)},`listItemIndent`,r.containerState.size+1)}},so={name:`setextUnderline`,resolveTo:function(e,t){let n=new hr,r=e.length,i,a,o;for(;r--;)if(e[r][0]===`enter`){if(e[r][1].type===`content`){i=r;break}e[r][1].type===`paragraph`&&(a=r)}else e[r][1].type===`content`&&n.add(r,1,[]),!o&&e[r][1].type===`definition`&&(o=r);let s={type:`setextHeading`,start:{...e[i][1].start},end:{...e[e.length-1][1].end}};return e[a][1].type=`setextHeadingText`,o?(n.add(a,0,[[`enter`,s,t]]),n.add(o+1,0,[[`exit`,e[i][1],t]]),e[i][1].end={...e[o][1].end}):e[i][1]=s,n.add(e.length,0,[[`exit`,s,t]]),n.consume(e),e},tokenize:function(e,t,n){let r=this,i;return function(t){let o=r.events.length,s;for(;o--;)if(r.events[o][1].type!==`lineEnding`&&r.events[o][1].type!==`linePrefix`&&r.events[o][1].type!==`content`){s=r.events[o][1].type===`paragraph`;break}return!r.parser.lazy[r.now().line]&&(r.interrupt||s)?(e.enter(`setextHeadingLine`),i=t,a(t)):n(t)};function a(t){return e.enter(`setextHeadingLineSequence`),o(t)}function o(t){return t===i?(e.consume(t),o):(e.exit(`setextHeadingLineSequence`),X(t)?Z(e,s,`lineSuffix`)(t):s(t))}function s(r){return r===null||J(r)?(e.exit(`setextHeadingLine`),t(r)):n(r)}}},co={tokenize:function(e){let t=this,n=e.attempt(ai,function(r){if(r===null)e.consume(r);else return e.enter(`lineEndingBlank`),e.consume(r),e.exit(`lineEndingBlank`),t.currentConstruct=void 0,n},e.attempt(this.parser.constructs.flowInitial,r,Z(e,e.attempt(this.parser.constructs.flow,r,e.attempt(ea,r)),`linePrefix`)));return n;function r(r){if(r===null)e.consume(r);else return e.enter(`lineEnding`),e.consume(r),e.exit(`lineEnding`),t.currentConstruct=void 0,n}}},lo={resolveAll:mo()},uo=po(`string`),fo=po(`text`);function po(e){return{resolveAll:mo(e===`text`?ho:void 0),tokenize:function(t){let n=this,r=this.parser.constructs[e],i=t.attempt(r,a,o);return a;function a(e){return c(e)?i(e):o(e)}function o(e){if(e===null)t.consume(e);else return t.enter(`data`),t.consume(e),s}function s(e){return c(e)?(t.exit(`data`),i(e)):(t.consume(e),s)}function c(e){if(e===null)return!0;let t=r[e],i=-1;if(t)for(;++i<t.length;){let e=t[i];if(!e.previous||e.previous.call(n,n.previous))return!0}return!1}}}}function mo(e){return function(t,n){let r=-1,i;for(;++r<=t.length;)i===void 0?t[r]&&t[r][1].type===`data`&&(i=r,r++):t[r]&&t[r][1].type===`data`||(r!==i+2&&(t[i][1].end=t[r-1][1].end,t.splice(i+2,r-i-2),r=i+2),i=void 0);return e?e(t,n):t}}function ho(e,t){let n=new hr,r=0;for(;++r<=e.length;)if((r===e.length||e[r][1].type===`lineEnding`)&&e[r-1][1].type===`data`){let i=e[r-1][1],a=t.sliceStream(i),o=a.length,s=-1,c=0,l;for(;o--;){let e=a[o];if(typeof e==`string`){for(s=e.length;e.charCodeAt(s-1)===32;)c++,s--;if(s)break;s=-1}else if(e===-2)l=!0,c++;else if(e!==-1){o++;break}}if(t._contentTypeTextTrailing&&r===e.length&&(c=0),c){let a={type:r===e.length||l||c<2?`lineSuffix`:`hardBreakTrailing`,start:{_bufferIndex:o?s:i.start._bufferIndex+s,_index:i.start._index+o,line:i.end.line,column:i.end.column-c,offset:i.end.offset-c},end:{...i.end}};i.end={...a.start},i.start.offset===i.end.offset?Object.assign(i,a):n.add(r,0,[[`enter`,a,t],[`exit`,a,t]])}r++}return n.consume(e),e}var go=e({attentionMarkers:()=>os,contentInitial:()=>es,disable:()=>ss,document:()=>_o,flow:()=>ns,flowInitial:()=>ts,insideSpan:()=>as,string:()=>rs,text:()=>is});let _o={42:$,43:$,45:$,48:$,49:$,50:$,51:$,52:$,53:$,54:$,55:$,56:$,57:$,62:oi},es={91:oa},ts={[-2]:di,[-1]:di,32:di},ns={35:la,42:io,45:[so,io],60:fa,61:so,95:io,96:ui,126:ui},rs={38:ci,92:si},is={[-5]:ro,[-4]:ro,[-3]:ro,33:to,38:ci,42:r,60:[ii,ma],91:no,92:[ca,si],93:ha,95:r,96:pi},as={null:[r,lo]},os={null:[42,95]},ss={null:[]};function cs(e,t,n){let r={_bufferIndex:-1,_index:0,line:n&&n.line||1,column:n&&n.column||1,offset:n&&n.offset||0},i={},a=[],o=[],s=[],c={attempt:g(function(e,t){_(e,t.from)}),check:g(h),consume:function(e){J(e)?(r.line++,r.column=1,r.offset+=e===-3?2:1,y()):e!==-1&&(r.column++,r.offset++),r._bufferIndex<0?r._index++:(r._bufferIndex++,r._bufferIndex===o[r._index].length&&(r._bufferIndex=-1,r._index++)),l.previous=e},enter:function(e,t){let n=t||{};return n.type=e,n.start=f(),l.events.push([`enter`,n,l]),s.push(n),n},exit:function(e){let t=s.pop();return t.end=f(),l.events.push([`exit`,t,l]),t},interrupt:g(h,{interrupt:!0})},l={code:null,containerState:{},defineSkip:function(e){i[e.line]=e.column,y()},events:[],now:f,parser:e,previous:null,sliceSerialize:function(e,t){return us(d(e),t)},sliceStream:d,write:function(e){return o=G(o,e),p(),o[o.length-1]===null?(_(t,0),l.events=ni(a,l.events,l),l.events):[]}},u=t.tokenize.call(l,c);return t.resolveAll&&a.push(t),l;function d(e){return ls(o,e)}function f(){let{_bufferIndex:e,_index:t,line:n,column:i,offset:a}=r;return{_bufferIndex:e,_index:t,line:n,column:i,offset:a}}function p(){for(;r._index<o.length;){let e=o[r._index];if(typeof e==`string`){let t=r._index;for(r._bufferIndex<0&&(r._bufferIndex=0);r._index===t&&r._bufferIndex<e.length;)m(e.charCodeAt(r._bufferIndex))}else m(e)}}function m(e){u=u(e)}function h(e,t){t.restore()}function g(e,t){return function(n,r,i){let a,o,s,u;return Array.isArray(n)?d(n):`tokenize`in n?d([n]):function(e){return function(t){let n=t!==null&&e[t],r=t!==null&&e.null;return d([...Array.isArray(n)?n:n?[n]:[],...Array.isArray(r)?r:r?[r]:[]])(t)}}(n);function d(e){return a=e,o=0,e.length===0?i:f(e[o])}function f(e){return function(n){return u=v(),s=e,e.partial||(l.currentConstruct=e),e.name&&l.parser.constructs.disable.null.includes(e.name)?m(n):e.tokenize.call(t?Object.assign(Object.create(l),t):l,c,p,m)(n)}}function p(t){return e(s,u),r}function m(e){return u.restore(),++o<a.length?f(a[o]):i}}}function _(e,t){e.resolveAll&&!a.includes(e)&&a.push(e),e.resolve&&gn(l.events,t,l.events.length-t,e.resolve(l.events.slice(t),l)),e.resolveTo&&(l.events=e.resolveTo(l.events,l))}function v(){let e=f(),t=l.previous,n=l.currentConstruct,i=l.events.length,a=Array.from(s);return{from:i,restore:function(){r=e,l.previous=t,l.currentConstruct=n,l.events.length=i,s=a,y()}}}function y(){r.line in i&&r.column<2&&(r.column=i[r.line],r.offset+=i[r.line]-1)}}function ls(e,t){let n=t.start._index,r=t.start._bufferIndex,i=t.end._index,a=t.end._bufferIndex,o;if(n===i)o=[e[n].slice(r,a)];else{if(o=e.slice(n,i),r>-1){let e=o[0];typeof e==`string`?o[0]=e.slice(r):o.shift()}a>0&&o.push(e[i].slice(0,a))}return o}function us(e,t){let n=-1,r=[],i;for(;++n<e.length;){let a=e[n],o;if(typeof a==`string`)o=a;else switch(a){case-5:o=`\\r`;break;case-4:o=`\n`;break;case-3:o=`\\r\n`;break;case-2:o=t?` `:`	`;break;case-1:if(!t&&i)continue;o=` `;break;default:o=String.fromCharCode(a)}i=a===-2,r.push(o)}return r.join(``)}function ds(e){let t={constructs:er([go,...(e||{}).extensions||[]]),content:n(mr),defined:[],document:n(_r),flow:n(co),lazy:{},string:n(uo),text:n(fo)};return t;function n(e){return function(n){return cs(t,e,n)}}}function fs(e){for(;!gi(e););return e}let ps=/[\\0\\t\\n\\r]/g;function ms(){let e=1,t=``,n=!0,r;return function(i,a,o){i=t+(typeof i==`string`?i.toString():new TextDecoder(a||void 0).decode(i));let s=[],c=0;for(t=``,n&&=(i.charCodeAt(0)===65279&&c++,void 0);c<i.length;){ps.lastIndex=c;let n=ps.exec(i),a=n&&n.index!==void 0?n.index:i.length,o=i.charCodeAt(a);if(!n){t=i.slice(c);break}if(o===10&&c===a&&r)s.push(-3),r=void 0;else switch(r&&=(s.push(-5),void 0),c<a&&(s.push(i.slice(c,a)),e+=a-c),o){case 0:s.push(65533),e++;break;case 9:{let t=Math.ceil(e/4)*4;for(s.push(-2);e++<t;)s.push(-1);break}case 10:s.push(-4),e=1;break;default:r=!0,e=1}c=a+1}return o&&(r&&s.push(-5),t&&s.push(t),s.push(null)),s}}let hs=/\\\\([!-/:-@[-`{-~])|&(#(?:\\d{1,7}|x[\\da-f]{1,6})|[\\da-z]{1,31});/gi;function gs(e){return e.replace(hs,_s)}function _s(e,t,n){if(t)return t;if(n.charCodeAt(0)===35){let e=n.charCodeAt(1),t=e===120||e===88;return rr(n.slice(t?2:1),t?16:10)}return hn(n)||e}function ec(e){return!e||typeof e!=`object`?``:`position`in e||`type`in e?nc(e.position):`start`in e||`end`in e?nc(e):`line`in e||`column`in e?tc(e):``}function tc(e){return rc(e&&e.line)+`:`+rc(e&&e.column)}function nc(e){return tc(e&&e.start)+`-`+tc(e&&e.end)}function rc(e){return e&&typeof e==`number`?e:1}let ic={}.hasOwnProperty;function ac(e,t,n){return t&&typeof t==`object`&&(n=t,t=void 0),oc(n)(fs(ds(n).document().write(ms()(e,t,!0))))}function oc(e){let t={afterExit:[],beforeEnter:[],transforms:[],canContainEols:[`emphasis`,`fragment`,`heading`,`paragraph`,`strong`],enter:{autolink:a(y),autolinkProtocol:d,autolinkEmail:d,atxHeading:a(g),blockQuote:a(function(){return{type:`blockquote`,children:[],position:void 0}}),characterEscape:d,characterReference:d,codeFenced:a(h),codeFencedFenceInfo:o,codeFencedFenceMeta:o,codeIndented:a(h,o),codeText:a(function(){return{type:`inlineCode`,value:``,position:void 0}},o),codeTextData:d,data:d,codeFlowValue:d,definition:a(function(){return{type:`definition`,identifier:``,label:null,title:null,url:``,position:void 0}}),definitionDestinationString:o,definitionLabelString:o,definitionTitleString:o,emphasis:a(function(){return{type:`emphasis`,children:[],position:void 0}}),hardBreakEscape:a(_),hardBreakTrailing:a(_),htmlFlow:a(v,o),htmlFlowData:d,htmlText:a(v,o),htmlTextData:d,image:a(function(){return{type:`image`,title:null,url:``,alt:null,position:void 0}}),label:o,link:a(y),listItem:a(function(e){return{type:`listItem`,spread:e._spread,checked:null,children:[],position:void 0}}),listItemValue:function(e){if(this.data.expectingFirstListItemValue){let t=this.stack[this.stack.length-2];t.start=Number.parseInt(this.sliceSerialize(e),10),this.data.expectingFirstListItemValue=void 0}},listOrdered:a(b,function(){this.data.expectingFirstListItemValue=!0}),listUnordered:a(b),paragraph:a(function(){return{type:`paragraph`,children:[],position:void 0}}),reference:function(){this.data.referenceType=`collapsed`},referenceString:o,resourceDestinationString:o,resourceTitleString:o,setextHeading:a(g),strong:a(function(){return{type:`strong`,children:[],position:void 0}}),thematicBreak:a(function(){return{type:`thematicBreak`,position:void 0}})},exit:{atxHeading:c(),atxHeadingSequence:function(e){let t=this.stack[this.stack.length-1];t.depth||=this.sliceSerialize(e).length},autolink:c(),autolinkEmail:function(e){f.call(this,e);let t=this.stack[this.stack.length-1];t.url=`mailto:`+this.sliceSerialize(e)},autolinkProtocol:function(e){f.call(this,e);let t=this.stack[this.stack.length-1];t.url=this.sliceSerialize(e)},blockQuote:c(),characterEscapeValue:f,characterReferenceMarkerHexadecimal:m,characterReferenceMarkerNumeric:m,characterReferenceValue:function(e){let t=this.sliceSerialize(e),n=this.data.characterReferenceType,r;n?(r=rr(t,n===`characterReferenceMarkerNumeric`?10:16),this.data.characterReferenceType=void 0):r=hn(t);let i=this.stack[this.stack.length-1];i.value+=r},characterReference:function(e){let t=this.stack.pop();t.position.end=sc(e.end)},codeFenced:c(function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.value=e.replace(/^(\\r?\\n|\\r)|(\\r?\\n|\\r)$/g,``),this.data.flowCodeInside=void 0}),codeFencedFence:function(){this.data.flowCodeInside||(this.buffer(),this.data.flowCodeInside=!0)},codeFencedFenceInfo:function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.lang=e},codeFencedFenceMeta:function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.meta=e},codeFlowValue:f,codeIndented:c(function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.value=e.replace(/(\\r?\\n|\\r)$/g,``)}),codeText:c(function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.value=e}),codeTextData:f,data:f,definition:c(),definitionDestinationString:function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.url=e},definitionLabelString:function(e){let t=this.resume(),n=this.stack[this.stack.length-1];n.label=t,n.identifier=ir(this.sliceSerialize(e)).toLowerCase()},definitionTitleString:function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.title=e},emphasis:c(),hardBreakEscape:c(p),hardBreakTrailing:c(p),htmlFlow:c(function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.value=e}),htmlFlowData:f,htmlText:c(function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.value=e}),htmlTextData:f,image:c(function(){let e=this.stack[this.stack.length-1];if(this.data.inReference){let t=this.data.referenceType||`shortcut`;e.type+=`Reference`,e.referenceType=t,delete e.url,delete e.title}else delete e.identifier,delete e.label;this.data.referenceType=void 0}),label:function(){let e=this.stack[this.stack.length-1],t=this.resume(),n=this.stack[this.stack.length-1];this.data.inReference=!0,n.type===`link`?n.children=e.children:n.alt=t},labelText:function(e){let t=this.sliceSerialize(e),n=this.stack[this.stack.length-2];n.label=gs(t),n.identifier=ir(t).toLowerCase()},lineEnding:function(e){let n=this.stack[this.stack.length-1];if(this.data.atHardBreak){let t=n.children[n.children.length-1];t.position.end=sc(e.end),this.data.atHardBreak=void 0}else!this.data.setextHeadingSlurpLineEnding&&t.canContainEols.includes(n.type)&&(d.call(this,e),f.call(this,e))},link:c(function(){let e=this.stack[this.stack.length-1];if(this.data.inReference){let t=this.data.referenceType||`shortcut`;e.type+=`Reference`,e.referenceType=t,delete e.url,delete e.title}else delete e.identifier,delete e.label;this.data.referenceType=void 0}),listItem:c(),listOrdered:c(),listUnordered:c(),paragraph:c(),referenceString:function(e){let t=this.resume(),n=this.stack[this.stack.length-1];n.label=t,n.identifier=ir(this.sliceSerialize(e)).toLowerCase(),this.data.referenceType=`full`},resourceDestinationString:function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.url=e},resourceTitleString:function(){let e=this.resume(),t=this.stack[this.stack.length-1];t.title=e},resource:function(){this.data.inReference=void 0},setextHeading:c(function(){this.data.setextHeadingSlurpLineEnding=void 0}),setextHeadingLineSequence:function(e){let t=this.stack[this.stack.length-1];t.depth=this.sliceSerialize(e).codePointAt(0)===61?1:2},setextHeadingText:function(){this.data.setextHeadingSlurpLineEnding=!0},strong:c(),thematicBreak:c()}};cc(t,(e||{}).mdastExtensions||[]);let n={};return function(e){let a={type:`root`,children:[],position:void 0},c={stack:[a],tokenStack:[],config:t,enter:s,exit:l,buffer:o,resume:u,data:n},d=[],f=[],p=-1;for(;++p<e.length;)f.push(e[p]),(e[p][1].type===`listOrdered`||e[p][1].type===`listUnordered`)&&(e[p][0]===`enter`?d.push(f.length-1):i(f,d.pop()));for(e=f,p=-1;++p<e.length;){let n=t[e[p][0]];e[p][0]===`enter`&&t.beforeEnter.length>0&&r(t.beforeEnter,{...c,sliceSerialize:e[p][2].sliceSerialize},e[p][1]),ic.call(n,e[p][1].type)&&n[e[p][1].type].call({...c,sliceSerialize:e[p][2].sliceSerialize},e[p][1]),e[p][0]===`exit`&&t.afterExit.length>0&&r(t.afterExit,{...c,sliceSerialize:e[p][2].sliceSerialize},e[p][1])}if(c.tokenStack.length>0){let e=c.tokenStack[c.tokenStack.length-1];(e[1]||uc).call(c,void 0,e[0])}for(a.position={start:sc(e.length>0?e[0][1].start:{line:1,column:1,offset:0}),end:sc(e.length>0?e[e.length-2][1].end:{line:1,column:1,offset:0})},p=-1;++p<t.transforms.length;)a=t.transforms[p](a)||a;return a};function r(e,t,n){let r=-1;for(;++r<e.length;)e[r].call(t,n)}function i(e,t){let n=e.length-1,r=t-1,i=-1,a=!1,o,s,c,l,u=[];for(;++r<=n;){let t=e[r];switch(t[1].type){case`listUnordered`:case`listOrdered`:case`blockQuote`:t[0]===`enter`?i++:i--,l=void 0;break;case`lineEndingBlank`:t[0]===`enter`&&(o&&!l&&!i&&!c&&(c=r),l=void 0);break;case`linePrefix`:case`listItemValue`:case`listItemMarker`:case`listItemPrefix`:case`listItemPrefixWhitespace`:break;default:l=void 0}if(!i&&t[0]===`enter`&&t[1].type===`listItemPrefix`||i===-1&&t[0]===`exit`&&(t[1].type===`listUnordered`||t[1].type===`listOrdered`)){if(o){let n=r;for(s=void 0;n--;){let t=e[n];if(t[1].type===`lineEnding`||t[1].type===`lineEndingBlank`){if(t[0]===`exit`)continue;s&&(e[s][1].type=`lineEndingBlank`,a=!0),t[1].type=`lineEnding`,s=n}else if(t[1].type!==`linePrefix`&&t[1].type!==`blockQuotePrefix`&&t[1].type!==`blockQuotePrefixWhitespace`&&t[1].type!==`blockQuoteMarker`&&t[1].type!==`listItemIndent`)break}c&&(!s||c<s)&&(o._spread=!0),o.end=Object.assign({},s?e[s][1].start:t[1].end),u.push({at:s||r,event:[`exit`,o,t[2]]})}if(t[1].type===`listItemPrefix`){let e={type:`listItem`,_spread:!1,start:Object.assign({},t[1].start),end:void 0};o=e,u.push({at:r,event:[`enter`,e,t[2]]}),c=void 0,l=!0}}}let d=e.splice(t),f=0;for(r=-1;++r<d.length;){for(;f<u.length&&u[f].at===t+r;)e.push(u[f++].event);e.push(d[r])}e[t][1]._spread=a}function a(e,t){return function(n){s.call(this,e(n),n),t&&t.call(this,n)}}function o(){this.stack.push({type:`fragment`,children:[]})}function s(e,t,n){this.stack[this.stack.length-1].children.push(e),this.stack.push(e),this.tokenStack.push([t,n||void 0]),e.position={start:sc(t.start),end:void 0}}function c(e){return function(t){e&&e.call(this,t),l.call(this,t)}}function l(e,t){let n=this.stack.pop(),r=this.tokenStack.pop();if(!r)throw Error("Cannot close `"+e.type+"` ("+ec({start:e.start,end:e.end})+`): it\u2019s not open`);r[0].type!==e.type&&(t?t.call(this,e,r[0]):(r[1]||uc).call(this,e,r[0])),n.position.end=sc(e.end)}function u(){return ln(this.stack.pop())}function d(e){let t=this.stack[this.stack.length-1].children,n=t[t.length-1];n&&n.type===`text`||(n=x(),n.position={start:sc(e.start),end:void 0},t.push(n)),this.stack.push(n)}function f(e){let t=this.stack.pop();t.value+=this.sliceSerialize(e),t.position.end=sc(e.end)}function p(){this.data.atHardBreak=!0}function m(e){this.data.characterReferenceType=e.type}function h(){return{type:`code`,lang:null,meta:null,value:``,position:void 0}}function g(){return{type:`heading`,depth:0,children:[],position:void 0}}function _(){return{type:`break`,position:void 0}}function v(){return{type:`html`,value:``,position:void 0}}function y(){return{type:`link`,title:null,url:``,children:[],position:void 0}}function b(e){return{type:`list`,ordered:e.type===`listOrdered`,start:null,spread:e._spread,children:[],position:void 0}}function x(){return{type:`text`,value:``,position:void 0}}}function sc(e){return{line:e.line,column:e.column,offset:e.offset}}function cc(e,t){let n=-1;for(;++n<t.length;){let r=t[n];Array.isArray(r)?cc(e,r):lc(e,r)}}function lc(e,t){let n;for(n in t)if(ic.call(t,n))switch(n){case`canContainEols`:case`transforms`:{let r=t[n];r&&e[n].push(...r);break}case`afterExit`:case`beforeEnter`:{let r=t[n];r&&e[n].push(r);break}case`enter`:case`exit`:{let r=t[n];r&&Object.assign(e[n],r)}}}function uc(e,t){throw Error(e?"Cannot close `"+e.type+"` ("+ec({start:e.start,end:e.end})+"): a different token (`"+t.type+"`, "+ec({start:t.start,end:t.end})+`) is open`:"Cannot close document, a token (`"+t.type+"`, "+ec({start:t.start,end:t.end})+`) is still open`)}let dc=(function(e){if(e==null)return gc;if(typeof e==`function`)return hc(e);if(typeof e==`object`)return Array.isArray(e)?fc(e):pc(e);if(typeof e==`string`)return mc(e);throw Error(`Expected function, string, or object as test`)});function fc(e){let t=[],n=-1;for(;++n<e.length;)t[n]=dc(e[n]);return hc(function(...e){let n=-1;for(;++n<t.length;)if(t[n].apply(this,e))return!0;return!1})}function pc(e){let t=e;return hc(function(n){let r=n,i;for(i in e)if(r[i]!==t[i])return!1;return!0})}function mc(e){return hc(function(t){return t&&t.type===e})}function hc(e){return function(t,n,r){return!!(_c(t)&&e.call(this,t,typeof n==`number`?n:void 0,r||void 0))}}function gc(){return!0}function _c(e){return typeof e==`object`&&!!e&&`type`in e}dc([`break`,`delete`,`emphasis`,`footnote`,`footnoteReference`,`image`,`imageReference`,`inlineCode`,`inlineMath`,`link`,`linkReference`,`mdxJsxTextElement`,`mdxTextExpression`,`strong`,`text`,`textDirective`]),{}.hasOwnProperty,{}.hasOwnProperty;function el(e){let t=e.options.quote||`"`;if(t!==`"`&&t!==`\'`)throw Error("Cannot serialize title with `"+t+"` for `options.quote`, expected `\\"`, or `\'`");return t}function tl(e){let t=e.codePointAt(0);return t===void 0?``:String.fromCodePoint(t)}function nl(e){let t=e.codePointAt(e.length-2);return t!==void 0&&t>65535?e.slice(-2):e.slice(-1)}function rl(e){return`&#x`+e.toString(16).toUpperCase()+`;`}function il(e,t,n){let r=ti(e),i=ti(t);return r===void 0?i===void 0?n===`_`?{inside:!0,outside:!0}:{inside:!1,outside:!1}:i===1?{inside:!0,outside:!0}:{inside:!1,outside:!0}:r===1?i===void 0?{inside:!1,outside:!1}:i===1?{inside:!0,outside:!0}:{inside:!1,outside:!1}:i===void 0?{inside:!1,outside:!1}:i===1?{inside:!0,outside:!1}:{inside:!1,outside:!1}}function al(e){let t=0,n=e.charCodeAt(t);for(;n===9||n===32;)n=e.charCodeAt(++t);if(n!==60)return;if((n=e.charCodeAt(++t))===33)return(n=e.charCodeAt(++t))===45?2:n===91?5:K(n)?4:void 0;if(n===63)return 3;let r=n===47;if(r&&(n=e.charCodeAt(++t)),!K(n))return;let i=t;for(;n===45||q(n);)n=e.charCodeAt(++t);let a=e.slice(i,t).toLowerCase();return!r&&n!==47&&da.includes(a)?1:ua.includes(a)?6:7}let ol=new Map([[`*`,!1],[`_`,!0]]);function sl(e,t,n){let r=new Set;for(let i of e){let e=n.get(i);if(e&&i.attention&&t.some(e=>e.attention===i.attention))for(let t of e.tokens)r.add(t.attention)}let i=[];for(let t of e)t.attention&&r.delete(t.attention)&&i.push(t.attention);return i.reverse(),i}function cl(e,t,n){let r=[],i=new Map,a=new Map,o=0;for(;o<e.length;){if(!e[o].attention){o++;continue}let s=e[o].value.charAt(0),c=ol.get(s),l=o+1;for(;l<e.length&&e[l].attention&&e[l].value.charAt(0)===s;)l++;let u=o?e[o-1].value:t,d=ti(u.charCodeAt(u.length-1)),f=ti((l<e.length?e[l].value:n).charCodeAt(0)),p=!f||f===2&&!!d,m=!d||d===2&&!!f,h={tokens:e.slice(o,l),markers:[],start:0,end:0,open:c?p&&(!!d||!m):p,close:c?m&&(!!f||!p):m,split:c!==void 0};for(let e of h.tokens){i.set(e,[...h.tokens]),a.set(e,h);let t=e.value.length;for(;t--;)h.markers.push(e)}h.end=h.markers.length,r.push(h),o=l}for(dl(r,i),o=-1;++o<e.length;){let t=i.get(e[o]);if(t)return{attention:sl(e,t,a),index:o}}}function ll(e,t){let n=e[t?0:e.length-1];if(!n||n.attention)return;let r=t?tl(n.value):nl(n.value),i=rl(r.codePointAt(0));if(t)n.value=i+n.value.slice(r.length);else{let e=n.value.slice(0,n.value.length-r.length),t=0;for(;e.charCodeAt(e.length-1-t)===92;)t++;t%2&&(e+=`\\\\`),n.value=e+i}}function ul(e,t,n,r,i){for(let a of n.attention){let o=t.get(a)||a.sequences[0];for(let s of a.sequences){if(s===o)continue;let c=new Map(t);c.set(a,s);let l=_l(e,c,r,i),u=cl(l,r,i);if(!u||u.index>n.index)return{chosen:c,mistake:u,tokens:l}}}}function dl(e,t){let n=new Map;for(let r of e){let e=r.tokens[0].value.charAt(0),i=n.get(e);i||(i=[],n.set(e,i));let a=r.close?i.length:0;for(;a--&&r.start<r.end;){let e=i[a],n=e.end-e.start,o=r.end-r.start;if(r.split?(e.close||r.open)&&o%3&&!((n+o)%3):n!==e.markers.length||n!==o)continue;let s=r.split?n>1&&o>1?2:1:o,c=e.markers.slice(e.end-s,e.end),l=r.markers.slice(r.start,r.start+s),u=c[0],d=l[0];if(u===c[s-1]&&u.value.length===s&&d===l[s-1]&&d.value.length===s&&u.attention===d.attention)t.delete(u),t.delete(d);else{let e=[...new Set([...c,...l])];for(let n of e){let r=t.get(n);r&&r.push(...e)}}e.end-=s,r.start+=s,e.start===e.end&&i.splice(a,1),a=i.length}r.open&&r.start<r.end&&i.push(r)}}function fl(e,t,n){if(t.length===0)throw Error("Cannot serialize `"+e+"` as attention without markers, expected one or more markers");if(n.length===0)throw Error("Cannot serialize `"+e+"` as attention without sizes, expected one or more sizes");for(let t of n)if(!Number.isSafeInteger(t)||t<1)throw Error("Cannot serialize `"+e+"` as attention with `"+t+"` as size, expected positive integer");let r=[];for(let i of t){if(i.length!==1)throw Error("Cannot serialize `"+e+"` as attention with `"+i+"` as marker, expected a single ascii character");if(!lr(i.charCodeAt(0)))throw Error("Cannot serialize `"+e+"` as attention with `"+i+"` as marker, expected ascii punctuation");for(let e of n)r.push(i.repeat(e))}return r}function pl(e,t,n){let r=t.indexStack,i=e.children||[],a=[],o=-1,s=n.before;r.push(-1);let c=t.createTracker(n);for(;++o<i.length;){let l=i[o],u;if(r[r.length-1]=o,o+1<i.length){let n=t.handle.handlers[i[o+1].type];n&&n.peek&&(n=n.peek),u=n?tl(n(i[o+1],e,t,{before:``,after:``,...c.current()})):``}else u=n.after;let d=a[a.length-1];typeof d==`string`&&(s===`\\r`||s===`\n`)&&l.type===`html`&&al(l.value)!==7&&(a[a.length-1]=d.replace(/(\\r?\\n|\\r)$/,` `),s=` `,(c=t.createTracker(n)).move(eu(a,n.before,n.after)));let f=t.handle.handlers[l.type];if(f&&f.attention){let e=ml(l,f.attention,t,c);if(!e)continue;a.push(e),s=nl(e.sequences[0])}else{let n=t.handle(l,e,t,{...c.current(),after:u,before:s});if(!n)continue;c.move(n),a.push(n),s=nl(n)}}return r.pop(),a}function ml(e,t,n,r){let{construct:i,markers:a,sizes:o}=t(e,n),s=fl(e.type,a,o),c=s[0],l=n.enter(i),u=n.createTracker(r.current());u.move(c);let d=pl(e,n,{...u.current(),before:c,after:c});if(l(),d.length!==0)return r.move(c),r.move(eu(d,c,c)),r.move(c),{children:d,sequences:s}}function hl(e,t,n,r){let i=_l(e,t,n,r),a=cl(i,n,r);for(;a;){let o=ul(e,t,a,n,r);if(!o)return;t=o.chosen,i=o.tokens,a=o.mistake}return i}function gl(e,t,n,r){let i=n,a=-1;for(;++a<e.length;){let o=e[a];if(typeof o==`string`){i=``;continue}let s=a===e.length-1?r:``,c=o.sequences.find(function(t){let r=t.charAt(0);return r!==i.charAt(0)&&r!==s.charAt(0)||e.length===1&&ol.has(r)&&t.length>n.length})||o.sequences[0];c!==o.sequences[0]&&t.set(o,c),gl(o.children,t,c,c),i=c}}function _l(e,t,n,r){let i=[],a,o=nl(n),s=-1;for(;++s<e.length;){let n=e[s];if(typeof n==`string`){let e={value:n,attention:void 0};a&&a===tl(n)&&ll([e],!0),a=void 0,i.push(e),e.value&&(o=nl(e.value));continue}let c=t.get(n)||n.sequences[0],l=c.charAt(0),u=e[s+1],d=o,f=tl(u===void 0?r:typeof u==`string`?u:t.get(u)||u.sequences[0]),p=_l(n.children,t,c,c),m=p.length;for(;m&&p[m-1].value===`\\\\\n`;)m--;let h=p.splice(m);if(h.length>0&&(f=`\\\\`),p.length===0){i.push(...h),o=`\n`;continue}let g=p[0].value,_=il(d.charCodeAt(d.length-1),g.charCodeAt(0),l);_.inside&&ll(p,!0);let v=nl(p[p.length-1].value),y=il(f.charCodeAt(0),v.charCodeAt(v.length-1),l);y.inside&&ll(p,!1),_.outside&&d!==`\n`&&d!==`\\r`&&ll(i,!1),y.outside&&(a=f),i.push({value:c,attention:n},...p,{value:c,attention:n},...h),o=h.length>0?`\n`:c.charAt(c.length-1)}return i}function eu(e,t,n){let r=new Map;gl(e,r,t,n);let i=(r.size>0?hl(e,r,t,n):void 0)||hl(e,new Map,t,n)||_l(e,new Map,t,n),a=``;for(let e of i)a+=e.value;return a}function tu(e,t){let n=ln(e);return!(t.options.resourceLink||!e.url||e.title||!e.children||e.children.length!==1||e.children[0].type!==`text`||n!==e.url&&`mailto:`+n!==e.url||!/^[a-z][+\\-.a-z]+:/i.test(e.url)||/[\\0- <>\\u007F]/.test(e.url))}function nu(e){let t=e.options.strong||`*`;if(t!==`*`&&t!==`_`)throw Error("Cannot serialize strong with `"+t+"` for `options.strong`, expected `*`, or `_`");return t}(function(e){return e.value||``}).peek=function(){return`<`},function(e,t,n,r){let i=el(n),a=i===`"`?`Quote`:`Apostrophe`,o=n.enter(`image`),s=n.enter(`label`),c=n.createTracker(r),l=c.move(`![`);return l+=c.move(n.safe(e.alt,{before:l,after:`]`,...c.current()})),l+=c.move(`](`),s(),!e.url&&e.title||/^<|[\\0- \\u007F]/.test(e.url)?(s=n.enter(`destinationLiteral`),l+=c.move(`<`),l+=c.move(n.safe(e.url,{before:l,after:`>`,...c.current()})),l+=c.move(`>`)):(s=n.enter(`destinationRaw`),l+=c.move(n.safe(e.url,{before:l,after:e.title?` `:`)`,...c.current()}))),s(),e.title&&(s=n.enter(`title${a}`),l+=c.move(` `+i),l+=c.move(n.safe(e.title,{before:l,after:i,...c.current()})),l+=c.move(i),s()),l+=c.move(`)`),o(),l}.peek=function(){return`!`},function(e,t,n,r){let i=e.referenceType,a=n.enter(`imageReference`),o=n.enter(`label`),s=n.createTracker(r),c=s.move(`![`),l=n.safe(e.alt,{before:c,after:`]`,...s.current()});c+=s.move(l+`][`),o();let u=n.stack;n.stack=u.filter(function(e){return e!==`phrasing`}),o=n.enter(`reference`);let d=n.safe(n.associationId(e),{before:c,after:`]`,...s.current()});return o(),n.stack=u,a(),i===`full`||!l||l!==d?c+=s.move(d+`]`):i===`shortcut`?c=c.slice(0,-1):c+=s.move(`]`),c}.peek=function(){return`!`},function(e,t,n){let r=e.value||``,i="`",a=-1;for(;RegExp("(^|[^`])"+i+"([^`]|$)").test(r);)i+="`";for(/[^\\n\\r ]/.test(r)&&(/^[\\n\\r ]/.test(r)&&/[\\n\\r ]$/.test(r)||/^`|`$/.test(r))&&(r=` `+r+` `);++a<n.unsafe.length;){let e=n.unsafe[a],t=n.compilePattern(e),i;if(e.atBreak)for(;i=t.exec(r);){let e=i.index;r.charCodeAt(e)===10&&r.charCodeAt(e-1)===13&&e--,r=r.slice(0,e)+` `+r.slice(i.index+1)}}return i+r+i}.peek=function(){return"`"},function(e,t,n,r){let i=el(n),a=i===`"`?`Quote`:`Apostrophe`,o=n.createTracker(r);if(tu(e,n)){let t=n.stack;n.stack=t.filter(function(e){return e!==`phrasing`});let r=n.enter(`autolink`),i=o.move(`<`);return i+=o.move(n.containerPhrasing(e,{before:i,after:`>`,...o.current()})),i+=o.move(`>`),r(),n.stack=t,i}let s=n.enter(`link`),c=n.enter(`label`),l=o.move(`[`),u=n.containerPhrasing(e,{before:l,after:`](`,...o.current()});l+=o.move(u),c(),l+=o.move(`](`);let d=/^<|[\\0- \\u007F]/.test(e.url),f=r.before.charAt(r.before.length-1),p=e.title||void 0;if(!p&&!d&&(f===`\n`||f===`\\r`)){let e=0;for(;e<u.length&&u.charCodeAt(e)!==93;)e+=u.charCodeAt(e)===92?2:1;u.charCodeAt(e+1)===58&&(p=``)}return!e.url&&typeof p==`string`||d?(c=n.enter(`destinationLiteral`),l+=o.move(`<`),l+=o.move(n.safe(e.url,{before:l,after:`>`,...o.current()})),l+=o.move(`>`)):(c=n.enter(`destinationRaw`),l+=o.move(n.safe(e.url,{before:l,after:typeof p==`string`?` `:`)`,...o.current()}))),c(),typeof p==`string`&&(c=n.enter(`title${a}`),l+=o.move(` `+i),l+=o.move(n.safe(p,{before:l,after:i,...o.current()})),l+=o.move(i),c()),l+=o.move(`)`),s(),l}.peek=function(e,t,n){return tu(e,n)?`<`:`[`},function(e,t,n,r){let i=e.referenceType,a=n.enter(`linkReference`),o=n.enter(`label`),s=n.createTracker(r),c=s.move(`[`),l=n.containerPhrasing(e,{before:c,after:`]`,...s.current()});c+=s.move(l+`][`),o();let u=n.stack;n.stack=u.filter(function(e){return e!==`phrasing`}),o=n.enter(`reference`);let d=n.safe(n.associationId(e),{before:c,after:`]`,...s.current()});return o(),n.stack=u,a(),i===`full`||!l||l!==d?c+=s.move(d+`]`):i===`shortcut`?c=c.slice(0,-1):c+=s.move(`]`),c}.peek=function(){return`[`},ru.attention=iu,ru.peek=function(e,t,n){return n.options.strong||`*`};function ru(e,t,n,r){let i=n.enter(`phrasing`),a=ml(e,iu,n,n.createTracker(r)),o=a?eu([a],r.before,r.after):``;return i(),o}function iu(e,t){return{construct:`strong`,markers:nu(t)===`*`?[`*`,`_`]:[`_`,`*`],sizes:[2]}}let au=[`autolink`,`destinationLiteral`,`destinationRaw`,`reference`,`titleQuote`,`titleApostrophe`],ou=[{character:`	`,after:`[\\\\r\\\\n]`,inConstruct:`phrasing`},{character:`	`,before:`[\\\\r\\\\n]`,inConstruct:`phrasing`},{character:`	`,inConstruct:[`codeFencedLangGraveAccent`,`codeFencedLangTilde`]},{character:`\\r`,inConstruct:[`codeFencedLangGraveAccent`,`codeFencedLangTilde`,`codeFencedMetaGraveAccent`,`codeFencedMetaTilde`,`destinationLiteral`,`headingAtx`]},{character:`\n`,inConstruct:[`codeFencedLangGraveAccent`,`codeFencedLangTilde`,`codeFencedMetaGraveAccent`,`codeFencedMetaTilde`,`destinationLiteral`,`headingAtx`]},{character:`\\r`,before:`[\\\\r\\\\n]`,inConstruct:`phrasing`},{character:`\\r`,after:`\\\\r`,inConstruct:`phrasing`},{character:`\n`,before:`\\\\n`,inConstruct:`phrasing`},{character:`\n`,after:`[\\\\r\\\\n]`,inConstruct:`phrasing`},{character:` `,after:`[\\\\r\\\\n]`,inConstruct:`phrasing`},{character:` `,before:`[\\\\r\\\\n]`,inConstruct:`phrasing`},{character:` `,inConstruct:[`codeFencedLangGraveAccent`,`codeFencedLangTilde`]},{character:`!`,after:`\\\\[`,inConstruct:`phrasing`,notInConstruct:au},{character:`"`,inConstruct:`titleQuote`},{atBreak:!0,character:`#`},{character:`#`,inConstruct:`headingAtx`,after:`(?:[\\r\n]|$)`},{character:`&`,after:`[#A-Za-z]`,inConstruct:[`codeFencedLangGraveAccent`,`codeFencedLangTilde`,`codeFencedMetaGraveAccent`,`codeFencedMetaTilde`,`destinationLiteral`,`destinationRaw`,`phrasing`,`titleApostrophe`,`titleQuote`]},{character:`\'`,inConstruct:`titleApostrophe`},{character:`(`,inConstruct:`destinationRaw`},{before:`\\\\]`,character:`(`,inConstruct:`phrasing`,notInConstruct:au},{atBreak:!0,before:`\\\\d+`,character:`)`},{character:`)`,inConstruct:`destinationRaw`},{atBreak:!0,character:`*`,after:`(?:[ 	\\r\n*])`},{character:`*`,inConstruct:`phrasing`,notInConstruct:au},{atBreak:!0,character:`+`,after:`(?:[ 	\\r\n])`},{atBreak:!0,character:`-`,after:`(?:[ 	\\r\n-])`},{atBreak:!0,before:`\\\\d+`,character:`.`,after:`(?:[ 	\\r\n]|$)`},{atBreak:!0,character:`<`,after:`[!/?A-Za-z]`},{character:`<`,after:`[!/?A-Za-z]`,inConstruct:`phrasing`,notInConstruct:au},{character:`<`,inConstruct:`destinationLiteral`},{character:`<`,before:`[( ]`,inConstruct:`destinationRaw`},{atBreak:!0,character:`=`},{atBreak:!0,character:`>`},{character:`>`,inConstruct:`destinationLiteral`},{atBreak:!0,character:`[`},{character:`[`,inConstruct:`phrasing`,notInConstruct:au},{character:`[`,inConstruct:[`label`,`reference`]},{character:`\\\\`,after:`[\\\\r\\\\n]`,inConstruct:`phrasing`},{character:`]`,inConstruct:[`label`,`reference`]},{atBreak:!0,character:`_`},{character:`_`,inConstruct:`phrasing`,notInConstruct:au},{atBreak:!0,character:"`"},{character:"`",inConstruct:[`codeFencedLangGraveAccent`,`codeFencedMetaGraveAccent`]},{character:"`",inConstruct:`phrasing`,notInConstruct:au},{atBreak:!0,character:`~`},{character:`<`,inConstruct:`autolink`},{character:`>`,inConstruct:`autolink`},{character:``,inConstruct:`autolink`}],su=-1;for(;++su<33;)ou.push({character:String.fromCharCode(su),inConstruct:`autolink`});({}).hasOwnProperty;function cu(){return{enter:{table:lu,tableData:pu,tableHeader:pu,tableRow:du},exit:{codeText:mu,table:uu,tableData:fu,tableHeader:fu,tableRow:fu}}}function lu(e){let t=e._align;this.enter({type:`table`,align:t.map(function(e){return e===`none`?null:e}),children:[],position:void 0},e),this.data.inTable=!0}function uu(e){this.exit(e),this.data.inTable=void 0}function du(e){this.enter({type:`tableRow`,children:[],position:void 0},e)}function fu(e){this.exit(e)}function pu(e){this.enter({type:`tableCell`,children:[],position:void 0},e)}function mu(e){let t=this.resume();this.data.inTable&&(t=t.replace(/\\\\([\\\\|])/g,hu));let n=this.stack[this.stack.length-1];n.type,n.value=t,this.exit(e)}function hu(e,t){return t===`|`?t:e}var gu=class{constructor(){this.map=[],this.index=new Map}add(e,t,n){_u(this,e,t,n)}consume(e){if(this.map.sort(function(e,t){return e[0]-t[0]}),this.map.length===0)return;let t=this.map.length,n=[];for(;t>0;)--t,n.push(e.slice(this.map[t][0]+this.map[t][1]),this.map[t][2]),e.length=this.map[t][0];n.push(e.slice()),e.length=0;let r=n.pop();for(;r;){for(let t of r)e.push(t);r=n.pop()}this.map.length=0,this.index.clear()}};function _u(e,t,n,r){if(n===0&&r.length===0)return;let i=e.index.get(t);if(i){i[1]+=n,i[2].push(...r);return}let a=[t,n,r];e.map.push(a),e.index.set(t,a)}function ed(e,t){let n=!1,r=[];for(;t<e.length;){let i=e[t];if(n){if(i[0]===`enter`)i[1].type===`tableContent`&&r.push(e[t+1][1].type===`tableDelimiterMarker`?`left`:`none`);else if(i[1].type===`tableContent`){if(e[t-1][1].type===`tableDelimiterMarker`){let e=r.length-1;r[e]=r[e]===`left`?`center`:`right`}}else if(i[1].type===`tableDelimiterRow`)break}else i[0]===`enter`&&i[1].type===`tableDelimiterRow`&&(n=!0);t+=1}return r}function td(){return{flow:{null:{name:`table`,tokenize:nd,resolveAll:rd}}}}function nd(e,t,n){let r=this,i=0,a=0,o;return function(e){let t=r.events.length-1;for(;t>-1;){let{type:e}=r.events[t][1];if(e===`lineEnding`||e===`linePrefix`)t--;else break}let i=t>-1?r.events[t][1].type:null,a=i===`tableHead`||i===`tableRow`?x:s;return a===x&&r.parser.lazy[r.now().line]?n(e):a(e)};function s(t){return e.enter(`tableHead`),e.enter(`tableRow`),c(t)}function c(e){return e===124||(o=!0,a+=1),l(e)}function l(t){return t===null?n(t):J(t)?a>1?(a=0,r.interrupt=!0,e.exit(`tableRow`),e.enter(`lineEnding`),e.consume(t),e.exit(`lineEnding`),f):n(t):X(t)?Z(e,l,`whitespace`)(t):(a+=1,o&&(o=!1,i+=1),t===124?(e.enter(`tableCellDivider`),e.consume(t),e.exit(`tableCellDivider`),o=!0,l):(e.enter(`data`),u(t)))}function u(t){return t===null||t===124||Y(t)?(e.exit(`data`),l(t)):(e.consume(t),t===92?d:u)}function d(t){return t===92||t===124?(e.consume(t),u):u(t)}function f(t){return r.interrupt=!1,r.parser.lazy[r.now().line]?n(t):(e.enter(`tableDelimiterRow`),o=!1,X(t)?Z(e,p,`linePrefix`,r.parser.constructs.disable.null.includes(`codeIndented`)?void 0:4)(t):p(t))}function p(t){return t===45||t===58?h(t):t===124?(o=!0,e.enter(`tableCellDivider`),e.consume(t),e.exit(`tableCellDivider`),m):b(t)}function m(t){return X(t)?Z(e,h,`whitespace`)(t):h(t)}function h(t){return t===58?(a+=1,o=!0,e.enter(`tableDelimiterMarker`),e.consume(t),e.exit(`tableDelimiterMarker`),g):t===45?(a+=1,g(t)):t===null||J(t)?y(t):b(t)}function g(t){return t===45?(e.enter(`tableDelimiterFiller`),_(t)):b(t)}function _(t){return t===45?(e.consume(t),_):t===58?(o=!0,e.exit(`tableDelimiterFiller`),e.enter(`tableDelimiterMarker`),e.consume(t),e.exit(`tableDelimiterMarker`),v):(e.exit(`tableDelimiterFiller`),v(t))}function v(t){return X(t)?Z(e,y,`whitespace`)(t):y(t)}function y(n){return n===124?p(n):n===null||J(n)?!o||i!==a?b(n):(e.exit(`tableDelimiterRow`),e.exit(`tableHead`),t(n)):b(n)}function b(e){return n(e)}function x(t){return e.enter(`tableRow`),S(t)}function S(n){return n===124?(e.enter(`tableCellDivider`),e.consume(n),e.exit(`tableCellDivider`),S):n===null||J(n)?(e.exit(`tableRow`),t(n)):X(n)?Z(e,S,`whitespace`)(n):(e.enter(`data`),C(n))}function C(t){return t===null||t===124||Y(t)?(e.exit(`data`),S(t)):(e.consume(t),t===92?w:C)}function w(t){return t===92||t===124?(e.consume(t),C):C(t)}}function rd(e,t){let n=-1,r=!0,i=0,a=[0,0,0,0],o=[0,0,0,0],s=!1,c=0,l,u,d,f=new gu;for(;++n<e.length;){let p=e[n],m=p[1];p[0]===`enter`?m.type===`tableHead`?(s=!1,c!==0&&(ad(f,t,c,l,u),u=void 0,c=0),l={type:`table`,start:Object.assign({},m.start),end:Object.assign({},m.end)},f.add(n,0,[[`enter`,l,t]])):m.type===`tableRow`||m.type===`tableDelimiterRow`?(r=!0,d=void 0,a=[0,0,0,0],o=[0,n+1,0,0],s&&(s=!1,u={type:`tableBody`,start:Object.assign({},m.start),end:Object.assign({},m.end)},f.add(n,0,[[`enter`,u,t]])),i=m.type===`tableDelimiterRow`?2:u?3:1):i&&(m.type===`data`||m.type===`tableDelimiterMarker`||m.type===`tableDelimiterFiller`)?(r=!1,o[2]===0&&(a[1]!==0&&(o[0]=o[1],d=id(f,t,a,i,void 0,d),a=[0,0,0,0]),o[2]=n)):m.type===`tableCellDivider`&&(r?r=!1:(a[1]!==0&&(o[0]=o[1],d=id(f,t,a,i,void 0,d)),a=o,o=[a[1],n,0,0])):m.type===`tableHead`?(s=!0,c=n):m.type===`tableRow`||m.type===`tableDelimiterRow`?(c=n,a[1]===0?o[1]!==0&&(d=id(f,t,o,i,n,d)):(o[0]=o[1],d=id(f,t,a,i,n,d)),i=0):i&&(m.type===`data`||m.type===`tableDelimiterMarker`||m.type===`tableDelimiterFiller`)&&(o[3]=n)}for(c!==0&&ad(f,t,c,l,u),f.consume(t.events),n=-1;++n<t.events.length;){let e=t.events[n];e[0]===`enter`&&e[1].type===`table`&&(e[1]._align=ed(t.events,n))}return e}function id(e,t,n,r,i,a){let o=r===1?`tableHeader`:r===2?`tableDelimiter`:`tableData`;n[0]!==0&&(a.end=Object.assign({},od(t.events,n[0])),e.add(n[0],0,[[`exit`,a,t]]));let s=od(t.events,n[1]);if(a={type:o,start:Object.assign({},s),end:Object.assign({},s)},e.add(n[1],0,[[`enter`,a,t]]),n[2]!==0){let i=od(t.events,n[2]),a=od(t.events,n[3]),o={type:`tableContent`,start:Object.assign({},i),end:Object.assign({},a)};if(e.add(n[2],0,[[`enter`,o,t]]),r!==2){let r=t.events[n[2]],i=t.events[n[3]];if(r[1].end=Object.assign({},i[1].end),r[1].type=`chunkText`,r[1].contentType=`text`,n[3]>n[2]+1){let t=n[2]+1,r=n[3]-n[2]-1;e.add(t,r,[])}}e.add(n[3]+1,0,[[`exit`,o,t]])}return i!==void 0&&(a.end=Object.assign({},od(t.events,i)),e.add(i,0,[[`exit`,a,t]]),a=void 0),a}function ad(e,t,n,r,i){let a=[],o=od(t.events,n);i&&(i.end=Object.assign({},o),a.push([`exit`,i,t])),r.end=Object.assign({},o),a.push([`exit`,r,t]),e.add(n+1,0,a)}function od(e,t){let n=e[t],r=n[0]===`enter`?`start`:`end`;return n[1][r]}let sd=e=>ac(e,{extensions:[td()],mdastExtensions:[cu()]}),cd={paragraph:`p`,heading:`h4`,blockquote:`blockquote`,strong:`strong`,emphasis:`em`},ld=/^\\s*\\*\\*[^*\\n]+(:\\*\\*|\\*\\*:)/,ud=e=>e.replaceAll(`\n`,` `);function dd(e,t,n){let r=()=>t.slice(e.position?.start.offset,e.position?.end.offset);if(n>40)return ud(r());let i=(r=e)=>`children`in r&&r.children.map(e=>dd(e,t,n+1));switch(e.type){case`root`:return e.children.map(e=>{let r=dd(e,t,n+1);return e.type===`html`||e.type===`definition`?M(`div`,``,r):r});case`text`:{let n=e.value.endsWith(`\n`)&&ld.test(t.slice(e.position?.end.offset).slice(0,80));return[ud(e.value),n&&M(`br`)]}case`paragraph`:case`heading`:case`blockquote`:case`strong`:case`emphasis`:return e.children.length>0&&M(cd[e.type],``,i());case`list`:{let t=e.children.map(e=>M(`li`,``,i(e)));return e.ordered?N(M(`ol`,``,t),{start:e.start??1}):M(`ul`,``,t)}case`table`:{let t=e.children.map((e,t)=>M(`tr`,``,e.children.map(e=>M(t===0&&e.children.length>0?`th`:`td`,``,i(e)))));return N(M(`div`,`scroll`,M(`table`,``,t)),{tabIndex:0})}case`code`:return rn(e.value.split(`\n`),/^(diff|patch)$/i.test(e.lang??``));case`inlineCode`:return M(`code`,``,ud(e.value));case`link`:return r().startsWith(`<`)?i():[i(),` `,M(`span`,`quiet`,`(${e.url})`)];case`break`:return M(`br`);case`thematicBreak`:return M(`hr`);default:return M(`span`,`quiet`,ud(r()))}}let fd=e=>M(`div`,`prose`,dd(sd(e),e,0));function pd(e){let t=fd(e.slice(0,960)).querySelector(`p`);return p(t?.textContent??``,240)}let md=e=>fd(`# ${e}`).textContent;function hd({description:e,path:t}){let n=e?.title&&md(e.title);return n&&u(n)!==u(v(t))?n:void 0}let gd=e=>hd(e)??pd(e.description?.summary?.markdown??``);function _d(e,t,n){let r=e+t.split(`/`).map(encodeURIComponent).join(`/`);return N(M(`a`,``,n),{href:r,target:`_blank`,rel:`noreferrer`})}function ef(e,{source:t,description:n},r){let{worktree:i,github:a}=r.links,o=n?.uncommitted?void 0:t?.commit??r.commit,s=o&&a?.commits.includes(o)&&`${a.url}/blob/${o}/`,c=ft({path:e,source:t});return M(`div`,`file`,M(`p`,`row`,i&&!t&&!n?.symbolic?_d(i,e,c):c,s&&_d(s,e,`On GitHub`)),t&&o&&!s&&W(`git show ${h(`${o.slice(0,12)}:${e}`)}`))}let tf=({markdown:e,cut:t})=>[fd(e),t&&M(`p`,`cut`,e?`This is not all of it. Read the rest in the file.`:`This is not on the board. Read it in the file.`)];function nf({description:e}){let{summary:t,problem:n}=e??{};return n?H(`Summary`,M(`p`,`cut`,`The file cannot be read. ${n}`)):t&&H(`Summary`,tf(t))}function rf(e,t){let{changes:n,rest:r,attachments:i=[]}=e.description??{},a=I(M(`div`),i,8,n=>{let r=M(`details`,``,M(`summary`,``,M(`code`,``,B(n.file.slice(e.path.length+1)))));return r.addEventListener(`toggle`,()=>r.append(M(`div`,``,ef(n.file,e,t),tf(n))),{once:!0}),r});return[(n??i[0])&&H(`Proposed changes`,[n&&tf(n),a]),r&&H(`The rest of the file`,tf(r))]}function af({name:e,path:t,status:n},{itemOf:r}){let i=t===null?void 0:r({path:t}),a=i?.initiative?.stage;if(!i||!a)return M(`p`,`row`,M(`span`,`name`,e),z(`error`,`not found`));let o=n===`declined`?z(`error`,n):z(dt(a),R(a).toLowerCase());return M(`p`,`row`,pt(i),o)}let of=({path:e,status:t},{itemOf:n})=>e!==null&&t!==`declined`&&(t===`approved`||t===`in-progress`||ce(n({path:e})?.initiative?.stage));function sf(e,t){let n=[...Q(e,({on:e})=>e.path??`? ${e.name}`).values()];return n.sort((e,t)=>t.length-e.length),I(M(`ul`,`lanes needs`),n,12,e=>M(`li`,``,e[0]&&af(e[0].on,t),M(`span`,`quiet`,`is needed by`),en([...new Set(e.map(({item:e})=>e))],8)))}let cf={id:`dependencies`,title:`Dependencies`,label:`Dependencies`,shown:({report:e})=>e.proposals.some(({requires:e})=>e.length>0),view(e,{keeps:t}){let n=e.items.flatMap(e=>e.proposal?.requires.map(t=>({on:t,item:e}))??[]).filter(({on:{path:n},item:r})=>[r,n===null?void 0:e.itemOf({path:n})].some(t));if(n.length===0)return U(`No proposal that matches has a dependency.`);let r=Q(n,({on:t})=>of(t,e)),[i,a]=[r.get(!1),r.get(!0)],o=M(`summary`,``,V(`h3`,`Already approved or closed`,a?.length));return M(`div`,`card`,i&&[M(`header`,``,V(`h3`,`Holding up work`,i.length)),sf(i,e)],a&&N(M(`details`,``,o,sf(a,e)),{open:!i}))}},lf=(e,t,n,r=8)=>H(e,I(M(`ul`,`rows`),t,r,e=>M(`li`,``,n(e))),t.length);function uf({stage:e,evidence:t}){let n=se.map(t=>N(M(`i`,t===e?`here`:``),{title:R(t)}));return H(`Stage: ${R(e).toLowerCase()}`,[N(M(`div`,`track ${dt(e)}`,n),{ariaHidden:`true`}),tn(t)])}let df=e=>[M(`p`,``,e.what),e.command&&W(e.command)];function ff(e){let{initiative:t,source:n,actor:r}=e,i=t?.step;if(!i&&!n)return;let a=r?`Next, for ${r===`human`?`a person`:`an agent`}`:`Next`;return M(`section`,`next ${r??`closed`}`,M(`h3`,``,a),M(`p`,``,mt(e),` `,ht(e)),i?df(i):M(`p`,``,`It is on ${n?.label??``}, and is decided there.`),i?.alternative&&M(`div`,`alternative`,df(i.alternative)))}function pf({proposals:e,conflicts:t},n){let r=new Set(n.rivals.map(k)),i=new Set(t.flatMap(([e,t])=>e===n.path?t:t===n.path?e:[])),a=e=>r.has(k(e))||e.kind===n.kind&&(i.has(e.path)||e.rivals.some(e=>k(e)===k(n)));return e.filter(e=>e!==n&&(n.kind===`compatible`||a(e)))}let mf=({group:e,own:t},{itemOf:n})=>[M(`p`,`row`,z(t.kind),gt(e)),en(pf(e,t).map(n).filter(a),6,[`conflict`])];function hf({targets:e,initiative:t},{collisions:n}){if(ce(t?.stage))return;let r=n?.collisions??[],a=i(r.flatMap(e=>e.paths)).filter(t=>e.some(e=>g(t,e.path)));return lf(`Collisions in code, in its targets`,a,e=>{let t=i(r.flatMap(t=>t.paths.includes(e)?t.between:[]));return M(`p`,`row`,P(`name`,()=>{L({q:e}),fe(`code`)},B(e)),M(`span`,`quiet`,`between ${f(t)}`))})}function gf(e,t){let{name:n,initiative:r,proposal:i,description:a,findings:o,dependents:s}=e,c=e.groups.flatMap(n=>{let r=n.proposals.find(n=>t.itemOf(n)===e);return r?{group:n,own:r}:[]}),l=(e,...n)=>lf(e,c.filter(({own:e})=>n.includes(e.kind)),e=>mf(e,t),3),u=[i?.risk??i?.formatName,i?.status??r?.stage.replaceAll(`-`,` `)],d=[a?ef(a.file,e,t):M(`p`,``,ft(e)),M(`p`,`row labels`,u.map(e=>e&&z(`closed`,e)),e.troubles.has(`stale`)&&z(`stale`)),ff(e),nf(e),l(`Conflicts`,`conflict`),hf(e,t),rf(e,t),l(`Other shared targets`,`overlap`,`compatible`),H(`Findings`,sn(o,8),o.length),lf(`Targets`,e.targets,({path:e,section:t,op:n})=>M(`p`,`row spread`,M(`code`,``,B(t===null?e:`${e}#${t}`)),M(`span`,`quiet`,n))),lf(`Depends on`,i?.requires??[],e=>af(e,t)),H(`Needed by`,en(s,12),s.length),r&&[uf(r),H(`History`,W(`governance log ${h(r.slug)}`))]];return{name:n,title:hd(e),body:d}}function _f(e,{itemOf:t,report:n}){let r=n.findings.filter(t=>t.group===e.id),i=lf(`Proposals`,e.proposals,e=>{let n=t(e);return[M(`p`,`row`,n&&pt(n),`would ${e.op} it`,z(e.kind)),M(`p`,``,ft({path:e.file,line:e.line})),n&&M(`p`,``,mt(n),` `,ht(n))]});return{name:e.id,body:[i,H(`Findings`,sn(r,1),r.length)]}}function ep(e){let[t,n]=e.item?[e.item,`It may have been renamed, archived or deleted, or be on another branch.`]:[e.group,`No two open proposals share this target any more.`],r=e.item?t.replace(/^\\S*\\/| .*/g,``):t,i=P(`link`,()=>L({q:r}),`Search for ${r}`);return{name:t,title:`This is not on the board`,body:M(`section`,``,M(`p`,``,n),M(`p`,``,i))}}function tp(e,t){if(!t.item&&!t.group)return;let n=e.items.find(({key:e})=>e===t.item),r=e.report.groups.find(({id:e})=>e===t.group);return n?gf(n,e):r?_f(r,e):ep(t)}function np({items:e,searchFor:t},n){let{q:r,stage:i,actor:a,risk:o,trouble:s}=n,c=t(r),l=e=>!i||e.initiative?.stage===i,u=e=>(!a||e.actor===a)&&(!o||e.proposal?.risk===o)&&(!s||e.troubles.has(s)),d=new Set(e.filter(e=>u(e)&&(!r||c(e.names,e.matters()))));return{view:n,active:he.some(e=>n[e]!==``),finds:c,atAnyStage:d,keeps:e=>e!==void 0&&d.has(e)&&l(e),keepsRow:(e,t)=>e?l(e)&&u(e)&&c(e.names,t):c(t)}}let rp=({key:e,kind:t})=>t===`glob`?e.slice(0,e.lastIndexOf(`/`,e.indexOf(`*`))+1):`${e}/`;function ip(e,t,n,r){let i=[!0];for(let a=0;a<=e.length;a++){let o=[];for(let s=0;s<=t.length;s++){if(!i[s])continue;let[c,l]=[e[a],t[s]];if(c===void 0&&l===void 0)return!0;c===n||l===n?o[s]=i[s+1]=!0:c!==void 0&&l!==void 0&&r(c,l)&&(o[s+1]=!0)}i=o}return!1}let ap=(e,t)=>ip(e,t,`*`,(e,t)=>e===t);function op({key:e,kind:t}){let n=e.split(`/`);return t===`directory`?[...n,`**`,`*`]:t===`path`?[...n,`**`]:n.at(-1)===`**`?[...n,`*`]:n}function sp(e,t){if(e.kind===`task`||t.kind===`task`)return e.key===t.key;let[n,r]=[rp(e),rp(t)],[i,a]=[r.startsWith(n),n.startsWith(r)];return!a&&!i?!1:i&&e.kind!==`glob`||a&&t.kind!==`glob`?!0:ip(op(e),op(t),`**`,ap)}let cp=e=>e.normalize(`NFC`).toLowerCase(),lp=e=>cp(e).split(/\\s+/).map(e=>e.replaceAll(`\\\\`,`/`).replace(/^\\.\\/(?=.)|(?<=\\.\\w+)(:\\d+)+$/g,``)).filter(Boolean);function up(e,t){if(!/[./]/.test(e))return()=>!1;let n=[e,...t().filter(t=>t.endsWith(`/${e}`))],r=new Set(n.flatMap(_));return e=>e.includes(`*`)?n.some(t=>sp({name:e,key:`/${e}`,kind:`glob`},{name:t,key:`/${t}`,kind:`file`})):r.has(e.replace(/\\/$/,``))}function dp(e){let t=o(()=>i(e().map(cp))),n=new WeakMap,r=e=>{let{texts:t=[],paths:r=[]}=e,i=n.get(e)??{text:cp([...t,...r].join(`\n`)),paths:r.map(cp)};return n.set(e,i),i};return e=>{let n=lp(e).map(e=>({word:e,liesIn:up(e,t)}));return(...e)=>n.every(({word:t,liesIn:n})=>e.map(r).some(({text:e,paths:r})=>e.includes(t)||r.some(n)))}}let fp=({targets:e,findings:t})=>({texts:[...t.flatMap(({rule:e,path:t})=>[e,t]),...e.map(({path:e,section:t})=>t&&`${e}#${t}`)],paths:e.map(({path:e})=>e)}),pp=({between:e,paths:t,files:n})=>({texts:e,paths:[...t,...n.flatMap(({sides:e})=>e.map(({path:e})=>e))]}),mp=({name:e,uncommitted:t})=>M(`li`,``,P(`chip`,()=>L({q:e}),M(`span`,``,B(e)),t>0&&z(`closed`,`uncommitted`)));function hp(e,t){return t.places.length===0?M(`p`,`quiet`,te(e,t)):t.places.map(t=>M(`div`,`columns`,t.map((t,n)=>{let r=t.count-t.text.length,i=[...t.text.map(e=>M(`span`,``,e||` `)),r>0&&M(`span`,`quiet`,`\u2026 ${d(r,`more line`)}`)];return M(`figure`,`proof`,M(`figcaption`,``,M(`b`,``,e[n]),` `,M(`span`,`quiet`,T(t))),t.count>0&&M(`pre`,``,i))})))}function gp(e,{finds:t}){let{collisions:n}=e,{between:r,files:i,numbers:a}=n.find(e=>t(pp(e)))??n[0],o=i.filter(e=>t({texts:r,paths:[e.path,...e.sides.map(({path:e})=>e)]}));return M(`li`,``,M(`h4`,``,`Against ${f(w(e),{most:8})}`),a.map(e=>M(`p`,``,`${E(e,r[1])} ${ne(e)}`)),I(M(`div`),o.length>0?o:i,2,e=>M(`div`,``,M(`p`,`row`,ft({path:e.sides[0].path}),e.routine&&z(`closed`,`routine`)),hp(r,e))),W(`governance collisions ${r.map(h).join(` `)}`))}function _p({change:e,hotspots:t},n,r){let i=M(`summary`,``,M(`h3`,``,B(e.name)),` must be updated after ${f(e.updateAfter)} `,M(`code`,`path`,B(f(t.map(({path:e})=>e),{most:1})))),a=I(M(`ul`,`rows`),t,3,e=>gp(e,n));return N(M(`details`,``,i,a),{open:r})}let em=({name:e,conflictsWithBase:t,numbersTakenOnBase:n},r)=>M(`li`,`row`,M(`b`,``,B(e)),M(`code`,`path`,B(f(t))),n.map(e=>M(`span`,``,`${E(e,r)} ${ne(e)}`))),tm=(e,t,n)=>t.length>0&&M(`div`,`card`,M(`header`,``,V(`h3`,e,t.length)),I(M(`ul`,`rows`),t,5,n));function nm(e,t){let n=re(e),r=[0,1].map(t=>Q(e.collisions,({between:e})=>e[t])),i=e=>t.finds(pp(e)),a=({name:e,conflictsWithBase:n,numbersTakenOnBase:a})=>{let o=[...n,...a.map(({path:e})=>e)];return t.finds({texts:[e],paths:o})||r.some(t=>t.get(e)?.some(i))},o=n.later.filter(({change:e})=>a(e)),s=o.map(({change:e,hotspots:t})=>({change:e,hotspots:t.filter(e=>e.collisions.some(i))})).filter(({hotspots:e})=>e.length>0),c=n.behind.filter(a),l=[[`Merge in any order`,n.free.filter(a)],[`Merge ahead of their rivals, in this order`,n.first.filter(a)],[`Then update and merge, in this order`,o.map(({change:e})=>e).filter(e=>!c.includes(e))]].filter(([,e])=>e.length>0).map(([e,t])=>M(`li`,``,V(`h3`,e,t.length),I(M(`ul`,`chips`),t,12,mp)));if(l.length+c.length===0)return t.view.q&&U(`No worktree or branch matches.`);let u=n.inOneOrder.filter(i);return[l.length>0&&M(`ol`,`card lanes`,l),s.length>0&&I(M(`div`,`card`),s,8,e=>_p(e,t,s.length<=3)),tm(`Git merges both in this order only`,u,({between:e,paths:t})=>M(`li`,`row`,M(`b`,``,e.join(` before `)),M(`code`,`path`,B(f(t))))),tm(`Update from ${e.base} first`,c,t=>em(t,e.base))]}let rm={id:`code`,title:`Collisions in code`,label:`Code`,hint:`Worktrees and recent branches, compared by git\'s own merge.`,shown:({collisions:e,collisionsIncomplete:t})=>!!e?.changes.length||t===!0,view:({collisions:e,collisionsIncomplete:t},n)=>[e&&M(`p`,``,D(e,String)),t&&U([`Not everything could be compared. To see why:`,W(`governance collisions`)]),e&&nm(e,n)]},im=({items:e})=>e.length>0,am={create:`+`,modify:``,delete:`\u00D7`};function om(e,t){let n=[];for(let r of e){let e=t(r).slice(0,pe(14)),i=n.at(-1),a=new Set([...i?.columns??[],...e]);i&&i.groups.length<pe(24)&&a.size<=28?(i.groups.push(r),i.columns=a):n.push({groups:[r],columns:new Set(e)})}return n}let sm=({op:e,kind:t})=>N(M(`i`,`mark ${t}`,am[e]),{ariaHidden:`true`});function cm(e,t,{itemOf:n}){let r=new Map;for(let t of e.proposals)fr(r,n(t),()=>t);let i=t.flatMap((e,t)=>r.has(e)?t:[]),[a=0,o=0]=[i[0],i.at(-1)],s=t.map((e,t)=>{let n=r.get(e),i=`${t>a&&t<=o?`from`:``} ${t>=a&&t<o?`to`:``}`.trim();if(!n)return M(`td`,i);let s=`${e.name} would ${n.op} it: ${n.kind}`;return N(M(`td`,`seat ${i}`,sm(n),M(`span`,`aside`,`${e.name} (${n.op})`)),{title:s})}),c=r.size-i.length;return M(`tr`,e.kind,N(M(`th`,``,M(`div`,`row`,z(e.kind),gt(e))),{scope:`row`}),s,M(`td`,`rest`,c>0&&P(`link`,()=>L({group:e.id}),`${F(c)} more`)))}function lm({groups:e,columns:t},n){let r=[...t],i=r.map(({key:e,name:t})=>{let n=P(`name`,()=>L({item:e}),t.replace(/^[^(]*\\//,``));return N(M(`th`,``,N(n,{title:t,ariaLabel:t})),{scope:`col`})}),a=M(`thead`,``,M(`tr`,``,M(`td`),i,M(`td`,`rest`)));return M(`table`,r.length>6?`matrix slanted`:`matrix`,a,M(`tbody`,``,e.map(e=>cm(e,r,n))))}function um(e,t){let n=M(`div`,`scroll`),r=N(M(`span`,`quiet`),{role:`status`}),i=0,a=a=>{i=(i+a+e.length)%e.length,n.replaceChildren(lm(e[i],t)),r.textContent=`Page ${F(i+1)} of ${F(e.length)}`};a(0);let o=M(`p`,`row`,P(`link`,()=>a(-1),`Previous`),r,P(`link`,()=>a(1),`Next`)),s=M(`span`,`key`,sm({op:`modify`,kind:`conflict`}),`in conflict`);return M(`div`,`card`,M(`header`,`row legend`,M(`p`,`row quiet`,[`modify`,`create`,`delete`].map(e=>M(`span`,`key`,sm({op:e,kind:`compatible`}),e)),s),e.length>1&&o),n)}let dm={id:`collisions`,title:`Collisions between proposals`,label:`Targets`,shown:im,hint:`A conflict is proven. An overlap is the same target, with nothing to show that the changes are independent.`,view(e,{keepsRow:t,active:n}){let{report:r,itemOf:i}=e,a=Q(r.findings,({group:e})=>e),o=new Map(r.groups.map(e=>{let n={texts:[e.id,...(a.get(e.id)??[]).map(({rule:e})=>e)],paths:[e.target]};return[e,new Set(e.proposals.map(i).filter(e=>t(e,n)))]})),s=r.groups.filter(e=>o.get(e)?.size);return s.length===0?U(n?`No shared target matches.`:`No two open proposals share a target.`):um(om(s,e=>{let t=t=>Number(o.get(e)?.has(t))*2+Number(t.troubles.has(`conflict`));return e.proposals.flatMap(e=>i(e)??[]).sort((e,n)=>t(n)-t(e)||n.groups.length-e.groups.length)}),e)}};function fm(e,{ownerOf:t}){let{severity:n,rule:r}=e[0],i=I(M(`ul`,`rows`),e,6,e=>{let n=t(e);return on(e,n?pt(n):[])}),a=M(`summary`,``,z(n),` `,V(`h3`,r,e.length));return N(M(`details`,``,a,i),{open:n===`error`})}let pm={id:`findings`,title:`Other findings`,label:`Findings`,hint:`Apart from collisions and the document.`,shown:e=>im(e)||e.report.findings.length>0,view(e,{keepsRow:t,active:n}){let{report:r,ownerOf:i}=e,a=r.document?.adopted?r.document.path:void 0,o=r.findings.filter(e=>e.group!==void 0||e.path===a?!1:t(i(e),{texts:[e.rule,e.message],paths:[e.path]}));return o.length===0?U(n?`No finding matches.`:`There are no other findings.`):M(`div`,`card`,[...Q(o,({severity:e,rule:t})=>`${e} ${t}`).values()].map(t=>fm(t,e)))}},mm=[{name:`Single-Agent Start`,deliverables:[`A first contract for each module: what goes in and what comes out`,`Logs that set a baseline for calls, cost and failures`,`A note of each place where the one agent has clashing duties`],risks:[`Split the agent before there are logs, and the boundaries are guesses.`,`Split it before there are contracts, and the parts depend on assumptions that nobody wrote down.`],questions:[`Is each measure of quality a number with a target?`,`Does the document say which risky actions wait for a person?`,`Could you reconstruct a past decision from the logs?`]},{name:`Responsibility Separation`,deliverables:[`A statement of what each agent answers for`,`Rules for each handoff, and a schema for the context that it passes`,`A way to judge each agent apart from the others`],risks:[`With too many small agents, the handoffs cost more than one agent did.`,`A boundary that runs through one duty leaves two owners, and so none.`],questions:[`Does each agent and module have a budget, and can you see its spending as it happens?`,`Does somebody check, on a schedule, that the data the agents rely on is sound and current?`,`When a business rule changes, can a tool list the agents that it affects?`,`Is there a rule for whose priority wins when two owners disagree?`]},{name:`Multi-Agent Collaboration`,deliverables:[`A diagram of how work moves between agents, now that it has settled`,`Rules for which context reaches which agent`,`A policy that keeps working state apart from long-term memory`],risks:[`Growth with no controls brings runaway cost, worse output and security incidents together.`,`Strict rules on boundaries that still move will freeze them in the wrong place.`],questions:[`Is an attempted security breach noticed and stopped without waiting for a person?`,`Does an alert fire when service levels start to slip?`,`Do you know what ten times the users would cost?`,`Can you tell how system performance moves customer satisfaction?`]},{name:`Governance by Design`,deliverables:[`Evaluations and guardrails that run without being asked`,`A table of which decisions need which approval, and when they escalate`,`A standing review that goes through OWN, CONTRACT, LAYER and SHARPEN`],risks:[`Reviews become a ceremony: the numbers look good while the work gets worse.`,`Approvals become a queue that holds back agents who could safely go on.`],questions:[`Is agent output evaluated all the time, not only before a release?`,`Are decision logs kept as long, and in the form, that an auditor requires?`,`Is what agents may decide alone revisited on a schedule?`,`Can you follow the quality of decisions through to revenue and other business results?`,`Do changes in the market feed back into what the product does next?`]}];function hm({maturity:e}){let t=mm.map(({name:t},n)=>N(M(`li`,n<(e??0)?`reached`:``,M(`small`,``,`Stage ${n+1}`),t),{ariaCurrent:n+1===e?`step`:null})),n=mm[(e??0)-1],r=(e,t)=>M(`div`,``,V(`h4`,e),tn(t));return M(`div`,`padded`,N(M(`ol`,`steps`,t),{ariaLabel:`Maturity`}),n?M(`div`,`columns`,r(`Have in place`,n.deliverables),r(`Watch for`,n.risks),r(`Ask`,n.questions)):M(`p`,`quiet`,`The document declares no maturity stage.`))}let gm=([e])=>e&&e.severity!==`notice`?z(e.severity,e.severity===`error`?`fails its rules`:`has warnings`):z(`approve`,`passes its rules`),_m={id:`document`,title:`Governance document`,label:`Document`,view({report:{document:e,findings:t}}){let n=M(`code`,``,`governance init`);if(!e)return U([`There is no GOVERNANCE.md. `,n,` writes a starter.`]);if(!e.adopted)return U(`${e.path} is not in the five-section format, so its rules do not apply.`);let r=t.filter(({path:t})=>t===e.path);return M(`div`,`card`,M(`header`,`row`,V(`h3`,e.path),gm(r)),r.length>0&&sn(r,8),hm(e))}},eh=10n**BigInt(18),th=/^(?=\\.?\\d)(\\d{0,40})(?:\\.(\\d{0,40}))?(?:e([+-]?\\d{1,3}))?$/i;function nh(e){let[,t=``,n=``,r=`0`]=th.exec(String(e))??[],i=BigInt(t+n),a=BigInt(18+Number(r)-n.length);return a>=0?i*10n**a:(i+10n**-a-1n)/10n**-a}function rh(e){let t=String(e%eh).padStart(18,`0`);return`${String(e/eh)}.${t.replace(/0+$/,``).padEnd(2,`0`)}`}let ih=e=>({cost:rh(e.reduce((e,{cost:t})=>e+nh(t),0n)),tokens:e.reduce((e,{tokens:t})=>e+t,0)}),ah=(e,t)=>[...Q(e,t)].flatMap(([e,t])=>e===null?[]:{name:e,...ih(t)}).sort((e,t)=>Number(t.cost)-Number(e.cost)||t.tokens-e.tokens);function oh({cost:e,tokens:t,maxCost:n=null,maxTokens:r=null}){let i=n===null?e:`${e} of ${n}`;if(t===0&&r===null)return i;let a=r===null?d(t,`token`):`${t} of ${d(r,`token`)}`;return n===null&&nh(e)===0n?a:`${i} and ${a}`}function sh(e){return e<1e3?`${Math.max(0,Math.round(e/100)/10)} s`:e<12e4?`${Math.round(e/1e3)} s`:e<72e5?`${Math.round(e/6e4)} min`:e<1728e5?`${Math.round(e/36e5)} h`:`${Math.round(e/864e5)} days`}let ch=(e,t)=>sh(Date.parse(t)-Date.parse(e));function lh({name:e,alive:t,liveness:n,lastSeen:r},i,a){let o=({resource:e,expires:t})=>M(`li`,`row spread`,M(`code`,``,B(e)),M(`span`,`quiet`,`${ch(a,t)} left`)),s=M(`span`,`quiet`,n===`process`?`its client is running`:`seen ${ch(r,a)} ago`);return M(`li`,``,M(`p`,`row`,M(`b`,``,e),t?z(`moving`,`alive`):z(`error`,`dead`),s),i.length>0?I(M(`ul`),i,6,o):M(`p`,`quiet`,`Holds nothing.`))}function uh(e,t){let n=ah(e,e=>e[t]),r=I(M(`ul`),n,6,e=>M(`li`,`row spread`,M(`code`,``,B(e.name)),M(`span`,`quiet`,oh(e))));return n.length>0&&[M(`p`,`quiet`,`By ${t}`),r]}function dh({name:e,state:t,per:n,cost:r,maxCost:i,tokens:a,maxTokens:o},s){let c={ok:`moving`,warning:`warning`,spent:`error`}[t],l=(e,t,n,r)=>[M(`p`,`row spread`,e,M(`span`,`quiet`,r(t),n===null?`, no limit`:` of ${r(n)}`)),n!==null&&N(M(`progress`,c),{ariaLabel:e,max:Number(n),value:Number(t)})],u=t!==`ok`&&z(c,t===`spent`?t:`near the limit`),d=M(`p`,`row`,M(`b`,``,`Run "${e}"${n===`day`?`, today`:``}`),u),f=s.filter(({run:t})=>t===e);return M(`li`,``,d,[l(`Cost`,r,i,String),l(`Tokens`,a,o,F)],uh(f,`agent`),uh(f,`initiative`))}let fh={id:`live`,title:`Claims and budget`,label:`Claims`,hint:`As they were when this page was written.`,shown:e=>!!(e.live??e.liveUnknown),view({live:e},{finds:t,view:n}){if(!e)return U([`The store could not be read. `,M(`code`,``,`governance claims`),` says why.`]);let r=e.claims.filter(({agent:e,resource:n})=>t({texts:[e],paths:[n]})),i=Q(r,({agent:e})=>e),a=e.agents.filter(({name:e,alive:n})=>i.has(e)||n&&t({texts:[e]})),o=I(M(`ul`,`rows`),a,8,t=>lh(t,i.get(t.name)??[],e.now));return M(`div`,`columns`,M(`div`,`card`,M(`header`,``,V(`h3`,`Claims`,r.length)),a.length>0?o:M(`p`,`padded quiet`,n.q?`No claim matches.`:`Nothing is claimed.`)),M(`div`,`card`,M(`header`,``,V(`h3`,`Budget`)),I(M(`ul`,`rows`),e.runs,8,t=>dh(t,e.spending))))}},ph={additive:`Review as one batch`,structural:`Review each alone`},mh=({item:e,title:t})=>M(`li`,``,t&&M(`h4`,`batch`,B(t)),M(`div`,`advice`,mt(e),pt(e),M(`p`,`gist`,gd(e)),M(`p`,`quiet`,ht(e)))),hh={id:`queue`,title:`Review queue`,label:`Queue`,shown:({report:e})=>e.queue.length>0,hint:`Pending proposals by risk, each with a recommendation.`,view({report:e,itemOf:t},{keeps:n}){let r=[...Q(e.queue.map(e=>({...e,items:e.proposals.map(t).filter(n)})).filter(({items:e})=>e.length>0),({risk:e,formatName:t})=>e??t)].map(([e,t])=>{let n=Q(t,({target:e,items:t})=>t.length>1&&e?`On ${e}`:``),r=[...n].sort(([e],[t])=>Number(!e)-Number(!t)).flatMap(([e,t])=>t.flatMap(({items:e})=>e).map((t,r)=>({item:t,title:r>0?``:e||(n.size>1?`On other targets`:``)})));return M(`div`,`card`,M(`header`,`row spread`,V(`h3`,R(e),r.length),M(`span`,`quiet`,ph[e]??`Review by target`)),I(M(`ul`,`rows`),r,8,mh))});return r.length>0?M(`div`,`columns`,r):U(`No pending proposal matches.`)}},gh=e=>Q(e,({initiative:e})=>e?.stage),_h=(e,t)=>e===`ready-to-integrate`&&t.length>0&&t.every(({initiative:e})=>!e?.step);function eg(e,t){let n=le[e];return[`human`,`agent`].flatMap(e=>{let r=t.filter(t=>t.actor===e).length,i=e===n&&r===t.length;return r>0||i?`${i?``:`${F(r)} `}for ${e===`human`?`a person`:`an agent`}`:[]}).join(`, `)||(ce(e)?`closed`:n?`waiting`:`under way`)}function tg(e,{view:t,atAnyStage:n}){if(!im(e))return;let r=gh(n),i=se.map(e=>{let n=r.get(e)??[],i=n.length,a=t.stage===e,o=_h(e,n),s=P(`tile ${o?`closed`:dt(e)}${i===0?` none`:``}`,()=>L({stage:a?``:e}),[M(`b`,``,F(i)),M(`span`,``,R(e)),M(`small`,``,o?`finished`:eg(e,n))]);return N(s,{id:`stage-${e}`,ariaPressed:String(a)})});return N(M(`div`,`pipeline`,i),{role:`group`,ariaLabel:`Filter by stage`})}let ng={id:`stages`,title:`Initiatives by stage`,label:`Stages`,shown:im,view(e,t){let n=gh(e.items.filter(t.keeps)),r=[...se,void 0].flatMap(e=>{let r=n.get(e);return r?M(`li`,``,M(`h3`,e&&!_h(e,r)?dt(e):`closed`,M(`i`,`dot`),e?R(e):`On other branches`,` `,M(`span`,`count`,F(r.length))),en(r,ce(e)&&!t.active?4:40)):[]});return r.length>0?M(`ul`,`card lanes`,r):U(`No initiative matches.`)}},rg=(e,t)=>({tasks:t,total:t.length,noun:e});function ig({live:e,liveUnknown:t}){if(t)return[rg(`unreadable store`,[{title:`Repair the store`,detail:`Claims, budgets and votes are unknown until it can be read. This says why it cannot:`,commands:[`governance claims`],urgent:!0}])];if(!e)return[];let{stop:n,runs:r,waiting:i,now:o}=e,s={commands:[`governance resume`],urgent:!0},c=[n].filter(a).map(({kind:e,since:t,reason:n})=>({title:`Work has been ${e===`halt`?`halted`:`paused`} for ${ch(t,o)}`,detail:n,...s})),l=r.filter(({state:e})=>e===`spent`&&!n).map(({name:e})=>({title:`The budget of run "${e}" is spent`,...s})),u=i.map(({action:e,commit:t,agent:n,since:r,openers:i})=>({title:`Vote on ${e} for ${t.slice(0,7)}`,detail:`${n} has waited ${ch(r,o)}.${i.length>1?` Vote under your own name.`:``}`,commands:(i.length>0?i.map(e=>` --agent ${h(e)}`):[``]).map(n=>`governance vote ${h(e)} --commit ${t.slice(0,12)}${n}`)}));return[rg(n?.kind??`pause`,c),rg(`spent budget`,l),rg(`vote`,u)]}function ag({report:e,ownerOf:t}){let n=e.findings.filter(({severity:e})=>e===`error`),r=i(n.map(t)).filter(a),o=n.find(e=>!t(e)),s={title:`Fix ${d(n.length,`error`)}`,detail:o&&`${o.path}: ${o.message}`,about:r.length>0?r:void 0,urgent:!0};return{tasks:n.length>0?[s]:[],total:n.length,noun:`error`}}let og=({agenda:e,items:t,itemOf:n})=>({tasks:e.map(({title:e,about:t,command:r,conflict:i})=>({title:e,about:t.map(n).filter(a),commands:r?[r]:[],conflict:i})).filter(({about:e})=>e.some(({actor:e})=>e===`human`)),total:t.filter(({actor:e})=>e===`human`).length,noun:`initiative`}),sg=e=>[...ig(e),ag(e),og(e)],cg=e=>sg(e).flatMap(({tasks:e})=>e);function lg(e){let t=sg(e).filter(({total:e})=>e>0),n=t.map(({total:e,noun:t})=>`${F(e)} ${t}${e===1?``:`s`}`),r=t.reduce((e,{total:t})=>e+t,0)>1;return`${f(n,{most:1/0})||`Nothing`} ${r?`wait`:`waits`} for a person`}function ug({title:e,about:t=[],detail:n,commands:r=[],urgent:i,kept:a}){let o=a.length===t.length,s=[...t[0]?.troubles??[]].filter(e=>t.every(({troubles:t})=>t.has(e))),c=[n&&M(`p`,``,n),a.length>0&&en(a,r.length>0?1/0:8,t.length>1?s:[]),o&&r.length>0&&I(M(`div`,`commands`),r,3,W)],l=!o&&M(`span`,`quiet`,` (${F(a.length)} shown)`);return M(`li`,i?`urgent`:``,M(`h3`,``,e,l),M(`div`,``,c))}let dg={id:`waiting`,title:`Waiting for a person`,label:`Waiting`,hint:`Most urgent first. Select a name to read it and get its command.`,shown:e=>im(e)||cg(e).length>0,view(e,t){let n=cg(e).flatMap(e=>{let n=e.about?.filter(t.keeps);return n?.length===0?[]:{...e,kept:n??[]}});if(n.length===0)return U(t.active?`Nothing that matches waits for a person.`:`Nothing waits for a person.`);let r=n.findLastIndex(({conflict:e})=>e)+1;return I(I(M(`ol`,`card tasks`),n.slice(0,r),10,ug),n.slice(r),1/0,ug)}},fg={id:`welcome`,title:`What this page is`,label:`About`,shown:e=>!im(e),view:()=>M(`div`,`card`,M(`p`,`padded`,`This board shows the work that coding agents and people have proposed in this repository, which changes collide, `,`and what waits for a person to decide. Each piece of work is an initiative: a folder with a proposal, an OpenSpec `,`change, or a Spec Kit or Kiro spec. There are no initiatives yet.`),M(`div`,`padded`,M(`p`,``,`Start one, with a name and the file that it would change:`),W(`governance new first-idea --target README.md`)),M(`div`,`padded`,M(`p`,``,`The page does not update itself. Write it again:`),W(`governance board`)))};function pg(e){let t,n,r=!1,i=i=>{i.type===`mousedown`&&(r=!!(e.open&&n&&Math.hypot(i.x-n.x,i.y-n.y)<5)&&(i.detail>1||i.target===e),[t,n]=[i,void 0]),r&&i.detail>0?(i.preventDefault(),i.stopPropagation()):i.type===`click`&&i.target===e&&t?.target===e&&lt()};for(let e of[`mousedown`,`click`])addEventListener(e,i,{capture:!0});return()=>n=t}function mg(){let e=M(`dialog`),t=pg(e);return e.oncancel=e=>{e.preventDefault(),lt()},e.onclose=()=>e.open||!e.firstChild?void 0:lt(),{element:e,show:n=>{if(!n){e.close(),e.replaceChildren();return}let{name:r,title:i,body:a}=n,o=N(M(`h2`,``,B(i??r)),{tabIndex:-1}),s=N(P(`dismiss`,lt,`\u00D7`),{ariaLabel:`Close`}),c=M(`header`,``,M(`div`,``,o,i&&M(`p`,`quiet`,B(r))),s);N(e,{ariaLabel:r}).replaceChildren(M(`article`,``,c,a)),e.open||e.showModal(),o.focus(),t()}}}let hg=[{key:`actor`,label:`Next actor`,options:{"":`Any actor`,human:`A person`,agent:`An agent`}},{key:`risk`,label:`Risk`,options:{"":`Any risk`,...Object.fromEntries(t.map(e=>[e,R(e)]))}},{key:`trouble`,label:`Trouble`,options:{"":`Any state`,conflict:`In conflict`,stale:`Stale`,warning:`With a warning`,error:`With an error`}}];function gg(e,t){let n=N(M(`input`),{type:`search`,id:`search`,placeholder:`Search names, titles, files`,ariaLabel:`Search`,ariaKeyShortcuts:`/`,spellcheck:!1,autocomplete:`off`,oninput:()=>L({q:n.value},{typing:!0}),onchange:ct});addEventListener(`keydown`,e=>{e.key!==`/`||e.ctrlKey||e.metaKey||n.matches(`:focus`)||document.querySelector(`dialog[open]`)||(e.preventDefault(),n.focus(),n.select())});let r=hg.map(({key:e,label:t,options:n})=>{let r=Object.entries(n).map(([e,t])=>N(M(`option`,``,t),{value:e})),i=N(M(`select`,``,r),{id:e,ariaLabel:t});return i.onchange=()=>L({[e]:i.value}),{key:e,select:i}}),i=N(M(`span`),{role:`status`}),a=P(`link`,ut,`Clear filters`);a.addEventListener(`click`,()=>n.focus());let o=t.map(({id:e,label:t})=>P(``,()=>fe(e),t)),s=M(`div`,`controls`,M(`label`,``,n,M(`kbd`,``,`/`)),e.items.length>0&&r.map(({select:e})=>e));return{element:M(`div`,`toolbar`,M(`div`,`page`,N(M(`nav`,``,o),{ariaLabel:`Sections`}),N(M(`div`,`filters`,s,M(`p`,`row tally`,i,a)),{role:`search`}))),show({view:t,active:o,keeps:s}){n.value!==t.q&&(n.value=t.q);for(let{key:e,select:n}of r)n.value=t[e];let c=t.stage?`, in ${R(t.stage).toLowerCase()}`:``;i.textContent=o?`Showing ${F(e.items.filter(s).length)} of ${F(e.items.length)}${c}`:``,a.hidden=!o}}}let _g=[fg,dg,rm,ng,hh,dm,cf,_m,fh,pm],e_=(e,t)=>e.replaceChildren(...de(t));function t_(e){let{name:t,branch:n,commit:r,edited:i,writtenAt:a,report:o,collisions:s}=e,c=new Date(a).toLocaleString(void 0,{dateStyle:`medium`,timeStyle:`short`}),l=[n,r?.slice(0,7),i&&`with uncommitted edits`,c].filter(Boolean).join(` \u00B7 `),u=s?.collisions[0]&&[D(s,String),` `,P(`link`,()=>fe(rm.id),`See where`)];return M(`header`,`page masthead`,M(`p`,`row`,M(`b`,``,`Governance board of ${t}`),M(`span`,`quiet`,l)),M(`h1`,``,lg(e)),M(`p`,`quiet`,oe(o)),u&&M(`p`,``,u))}(function(e){let t=_g.filter(t=>t.shown?.(e)??!0),[n,r]=[gg(e,t),mg()],i=M(`main`,`page`),a,o=r=>{let a=np(e,r),o=document.activeElement?.id;n.show(a);let s=t.map(({id:t,title:n,hint:r,view:i})=>M(`section`,t,M(`header`,``,N(M(`h2`,``,n),{id:t,tabIndex:-1}),r&&M(`p`,`quiet`,r)),i(e,a)));e_(i,[tg(e,a),s]),o&&document.getElementById(o)?.focus({preventScroll:!0})};document.title=`${e.name} \u00B7 Governance board`,document.body.append(t_(e),n.element,i,r.element),st(t=>{let n=JSON.stringify(he.map(e=>t[e]));n!==a&&o(t),a=n,r.show(tp(e,t))})})(function(e){let{initiatives:t,proposals:n,groups:r,findings:i}=e.report,a=new Map,s=e=>a.get(k({slug:``,...e})),c=t=>{let[n,r,{path:i,source:s}]=[k(t),O(t),t],c=e.descriptions[n],l={key:n.trimEnd(),name:r,path:i,source:s,description:c,actor:null,targets:e.closedTargets[n]??[],troubles:new Set,groups:[],findings:[],dependents:[],names:{texts:[r,c?.title],paths:[i]},matters:o(()=>fp(l))};return a.set(n,l),l},l=({path:e,source:t})=>s({path:e,source:t})??(e.includes(`/`)?l({path:e.slice(0,e.lastIndexOf(`/`)),source:t}):void 0);for(let e of t)Object.assign(c(e),{initiative:e,actor:e.actor});for(let e of n){let t=Object.assign(s(e)??c(e),{proposal:e,targets:e.targets});e.stale&&t.troubles.add(`stale`);for(let{path:n}of e.requires)n!==null&&s({path:n})?.dependents.push(t)}for(let e of r)for(let t of e.proposals){let n=s(t)??c(t);n.groups.push(e),t.kind===`conflict`&&n.troubles.add(`conflict`)}for(let e of i){let t=l(e);t?.findings.push(e),e.severity!==`notice`&&t?.troubles.add(e.severity)}let u=ae(e.report);for(let e of u.flatMap(({about:e})=>e.map(s)))e?.source&&(e.actor=`human`);let d=[...a.values()],f=()=>[...d.flatMap(({targets:e})=>e.map(({path:e})=>e)),...e.collisions?.collisions.flatMap(({paths:e})=>e)??[]];return{...e,items:d,agenda:u,itemOf:s,ownerOf:l,searchFor:dp(f)}}(JSON.parse(document.getElementById(`data`)?.textContent??``)))})();',style:`:root {
  color-scheme: light dark;
  --ground: light-dark(#f6f6f4, #111316);
  --surface: light-dark(#fff, #1a1d21);
  --raised: light-dark(#f1f1ee, #25292f);
  --line: light-dark(#e2e2de, #2e333a);
  --ink: light-dark(#1c1e21, #e7e9ec);
  --quiet: light-dark(#5f646c, #9ba3ad);
  --violet: light-dark(#6436c9, #b8a0ff);
  --blue: light-dark(#1560b8, #7db5f7);
  --green: light-dark(#13703f, #62cc91);
  --amber: light-dark(#8a5600, #e6b450);
  --red: light-dark(#b8262b, #ff8f8a);
  --mono: ui-monospace, 'SF Mono', 'Cascadia Mono', Menlo, Consolas, 'Liberation Mono', monospace;
  --inset: 16px;
  scroll-padding-top: 104px;
}

/* Colour always comes with a word, and each has one meaning. */
.human {
  --tone: var(--violet);
}
.agent,
.advised,
.notice,
.refresh,
.stale {
  --tone: var(--blue);
}
.moving,
.approve {
  --tone: var(--green);
}
.warning,
.defer,
.wait,
.overlap {
  --tone: var(--amber);
}
.error,
.decline,
.close,
.conflict,
.resolve,
.repair,
.urgent {
  --tone: var(--red);
}
.closed,
.compatible {
  --tone: var(--quiet);
}

* {
  box-sizing: border-box;
  margin: 0;
  min-width: 0;
}

body {
  background: var(--ground);
  color: var(--ink);
  font:
    14px/1.45 -apple-system,
    BlinkMacSystemFont,
    'Segoe UI',
    Roboto,
    'Noto Sans',
    'Liberation Sans',
    sans-serif;
  overflow-wrap: anywhere;
}

h1 {
  font-size: clamp(22px, 5vw, 30px);
  letter-spacing: -0.02em;
  line-height: 1.2;
}

h2 {
  font-size: 18px;
  letter-spacing: -0.01em;
}

h3,
h4,
b {
  font-size: inherit;
  font-weight: 600;
}

ul,
ol {
  padding: 0;
  list-style: none;
}

code,
pre,
kbd {
  font: 12.5px/1.5 var(--mono);
}

a {
  color: var(--violet);

  .path {
    color: inherit;
  }
}

button {
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  text-align: left;
  cursor: pointer;
}

input,
select {
  height: 32px;
  padding: 0 8px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--surface);
  color: inherit;
  font: inherit;
}

::placeholder {
  color: var(--quiet);
}

:focus-visible {
  outline: 2px solid var(--violet);
  outline-offset: 2px;
}

h2:focus-visible {
  outline: none;
}
.quiet,
.count,
.path {
  color: var(--quiet);
  font-weight: 400;
}

.count {
  margin-left: 2px;
  font-variant-numeric: tabular-nums;
}

.row {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 2px 8px;
}

.spread {
  flex-wrap: nowrap;
  justify-content: space-between;

  > .quiet {
    flex: none;
  }
}

.tag {
  display: inline-block;
  flex: none;
  padding: 0 7px;
  border-radius: 10px;
  background: color-mix(in srgb, var(--tone) 11%, transparent);
  color: var(--tone);
  font-size: 12px;
  font-weight: 600;
  line-height: 19px;
  white-space: nowrap;
}

.dot {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 8px;
  border-radius: 50%;
  background: var(--tone);
}

.link {
  flex: none;
  max-width: 100%;
  color: var(--violet);
}

.name {
  font-weight: 600;
}

button:is(.link, .name, .target):hover {
  text-decoration: underline;
}

.target .part {
  display: block;
}

.chips {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px;

  .more {
    padding: 3px 4px;
  }
}

.chip {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 3px 9px;
  border-radius: 6px;
  background: var(--raised);

  &:hover {
    background: var(--line);
  }

  .tag {
    padding: 0;
    background: none;
  }
}

.card {
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--surface);

  > header,
  summary {
    padding: 11px var(--inset);
  }

  > * + *,
  details > ul {
    border-top: 1px solid var(--line);
  }
}

summary {
  cursor: pointer;

  .tag {
    margin-inline: 4px;
  }

  h3 {
    display: inline;
  }
}

.padded {
  padding: var(--inset);
}

.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr));
  align-items: start;
  gap: 16px;
}

:is(.rows, .lanes, .tasks) > li {
  padding: 10px var(--inset);

  + li {
    border-top: 1px solid var(--line);
  }
}

.bullets {
  padding-left: 18px;
  list-style: disc;

  ::marker {
    color: var(--quiet);
  }
}

.empty {
  padding: var(--inset);
  border: 1px dashed var(--line);
  border-radius: 10px;
  color: var(--quiet);
}

.command {
  display: flex;
  width: fit-content;
  max-width: 100%;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--surface);

  code {
    align-self: center;
    padding: 5px 10px;
    white-space: pre-wrap;
    user-select: all;
  }
}

.copy {
  flex: none;
  width: 72px;
  border-left: 1px solid var(--line);
  border-radius: 0 5px 5px 0;
  color: var(--violet);
  text-align: center;

  &:hover {
    background: var(--raised);
  }
}

* + :is(.command, .commands) {
  margin-top: 8px;
}

.finding > * + * {
  margin-top: 4px;
}

.proof {
  margin-block: 10px;

  pre {
    margin-top: 4px;
  }
}

pre {
  padding: 6px 0;
  border-radius: 6px;
  background: var(--raised);
  white-space: pre-wrap;

  span {
    display: block;
    padding: 0 10px 0 22px;
    text-indent: -12px;
  }

  .added {
    color: var(--green);
  }

  .removed {
    color: var(--red);
  }
}
.page {
  max-width: 1320px;
  margin-inline: auto;
  padding-inline: clamp(12px, 3vw, 32px);
}

.masthead {
  padding-block: 24px 10px;

  h1 {
    margin-block: 10px 4px;
  }
}

.toolbar {
  position: sticky;
  z-index: 3;
  top: 0;
  border-bottom: 1px solid var(--line);
  background: var(--ground);

  .page {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    justify-content: space-between;
    column-gap: 16px;
    padding-block: 8px;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    margin-left: -8px;

    button {
      flex: none;
      padding: 6px 8px;
      border-radius: 6px;
      color: var(--quiet);
      outline-offset: -2px;

      &:hover {
        color: var(--ink);
      }
    }
  }
}

.controls {
  display: flex;
  gap: 6px;

  label {
    position: relative;
    width: 240px;
  }

  input {
    width: 100%;
  }

  kbd {
    position: absolute;
    top: 6px;
    right: 8px;
    padding-inline: 5px;
    border: 1px solid var(--line);
    border-radius: 4px;
    color: var(--quiet);
  }

  :is(input:focus, input:not(:placeholder-shown)) + kbd {
    display: none;
  }

  select:has(option:checked:not([value=''])) {
    border-color: var(--violet);
    color: var(--violet);
  }
}

.tally {
  justify-content: end;

  &:has(:not([hidden]) + :not([hidden])) {
    padding-top: 6px;
  }
}

main {
  padding-block: 16px 64px;

  > section {
    margin-top: 32px;

    > header {
      display: flex;
      flex-wrap: wrap;
      align-items: baseline;
      column-gap: 12px;
      margin-bottom: 10px;
    }
  }
}

@media (width < 760px) {
  :root {
    --inset: 12px;
    scroll-padding-top: 12px;
  }

  /* A bar of three lines would cover too much of a phone's screen. */
  .toolbar {
    position: static;
  }

  .filters {
    flex: 100%;
  }

  .controls {
    flex-wrap: wrap;
    margin-top: 4px;

    label {
      width: 100%;
    }

    kbd {
      display: none;
    }

    select {
      flex: 1;
    }
  }

  /* Safari zooms in on a field whose text is smaller. */
  input,
  select {
    height: 40px;
    font-size: 16px;
  }

  /* Large enough for a finger. */
  .chip,
  .toolbar nav button {
    min-width: 40px;
    min-height: 40px;
  }

  button:is(.link, .name, .target),
  .file a {
    min-width: 40px;
    min-height: 40px;
    align-content: center;
  }

  .copy {
    min-height: 44px;
  }
}
.pipeline {
  display: grid;
  grid-template-columns: repeat(9, 1fr);
  gap: 6px;
}

.tile {
  display: flex;
  flex-direction: column;
  padding: 8px 10px 9px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  font-size: 13px;
  line-height: 1.3;

  b {
    color: var(--tone);
    font-size: 24px;
  }

  small {
    margin-top: auto;
    color: var(--quiet);
    font-size: 12px;
  }

  &.human:not(.none) {
    border-color: color-mix(in srgb, var(--tone) 35%, var(--surface));
    background: color-mix(in srgb, var(--tone) 7%, var(--surface));
  }

  &.none {
    --tone: var(--quiet);
    background: none;
    color: var(--quiet);

    b {
      font-weight: 400;
    }
  }

  &:hover,
  &[aria-pressed='true'] {
    box-shadow: 0 0 0 1.5px var(--tone);
  }
}

.tasks > li:not(.more),
.lanes > li:not(.more) {
  display: grid;
  grid-template-columns: 190px 1fr;
  align-items: baseline;
  gap: 6px 16px;
}

.tasks {
  --tone: var(--violet);

  > li:not(.more) {
    grid-template-columns: 22px minmax(200px, 3fr) 7fr;
    column-gap: 12px;
    counter-increment: task;
  }

  > li:not(.more)::before {
    content: counter(task);
    border-radius: 11px;
    background: var(--tone);
    color: var(--surface);
    font-size: 12px;
    font-weight: 600;
    line-height: 22px;
    text-align: center;
  }

  p + .chips {
    margin-top: 6px;
  }
}

.needs > li:not(.more) {
  grid-template-columns: minmax(200px, 2fr) auto 4fr;
}

.code {
  > :is(.card, .empty) {
    margin-top: 12px;
  }

  .card > .more {
    padding: 10px var(--inset);
  }

  h4 {
    margin-bottom: 4px;
  }

  .columns {
    row-gap: 0;
  }

  .proof {
    margin-block: 4px 8px;
  }
}

.welcome .card {
  max-width: 720px;
}

.advice {
  display: grid;
  grid-template-columns: 70px 1fr;
  place-items: baseline start;

  p {
    grid-column: 2;
  }
}

.gist {
  display: -webkit-box;
  margin-bottom: 2px;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}

.batch {
  margin: -10px calc(-1 * var(--inset)) 10px;
  padding: 4px var(--inset);
  background: var(--raised);
  color: var(--quiet);
  font-size: 12px;
}

.steps {
  display: grid;
  grid-template-columns: repeat(4, 1fr);
  gap: 12px 6px;
  margin-bottom: 16px;
  color: var(--quiet);

  li {
    padding-top: 6px;
    border-top: 4px solid var(--line);
  }

  small {
    display: block;
  }

  .reached {
    border-color: var(--violet);
  }

  [aria-current] {
    color: var(--ink);
    font-weight: 600;
  }
}

progress {
  display: block;
  width: 100%;
  margin-top: 4px;
  accent-color: var(--tone);
}

@media (width < 900px) {
  .pipeline {
    grid-template-columns: repeat(3, 1fr);
  }

  .tile small {
    display: none;
  }
}

@media (width < 760px) {
  .lanes > li:not(.more) {
    grid-template-columns: 1fr;
  }

  .needs > li:not(.more) {
    grid-template-columns: 1fr;
    row-gap: 2px;
  }

  .tasks > li:not(.more) {
    grid-template-columns: 22px 1fr;

    > div {
      grid-column: 2;
    }
  }

  .tile {
    padding: 5px 8px 6px;
    font-size: 12px;

    b {
      font-size: 20px;
    }
  }

  .steps {
    grid-template-columns: 1fr 1fr;
  }
}
.scroll {
  position: relative;
  overflow-x: auto;
}

.mark {
  position: relative;
  display: block;
  width: 14px;
  height: 14px;
  margin: auto;
  border-radius: 50%;
  background: var(--tone);
  color: var(--surface);
  font: 700 13px/14px var(--mono);
  text-align: center;

  &:not(:empty) {
    border-radius: 3px;
  }

  /* Only a conflict is solid, so that it stands out without its colour too. */
  &:not(.conflict) {
    background: color-mix(in srgb, var(--tone) 14%, var(--surface));
    box-shadow: inset 0 0 0 1.5px var(--tone);
    color: var(--tone);
  }
}

.legend {
  justify-content: space-between;
  row-gap: 8px;
}

.key {
  margin-right: 8px;

  .mark {
    display: inline-block;
    margin: 3px 5px 0 0;
    vertical-align: top;
  }
}

.matrix {
  width: 100%;
  border-collapse: collapse;

  td {
    position: relative;
    min-width: 28px;
    padding: 0;
  }

  .rest {
    padding-inline: 8px var(--inset);
  }

  thead th {
    width: 130px;
    padding: 8px 6px;
    vertical-align: bottom;

    button {
      font-size: 12.5px;
      font-weight: 400;
      text-align: center;
    }
  }

  &.slanted thead {
    th {
      position: relative;
      width: 28px;
      height: 165px;
    }

    button {
      position: absolute;
      bottom: 2px;
      left: 12px;
      max-width: 178px;
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
      rotate: -55deg;
      transform-origin: 0 50%;
    }

    .rest {
      min-width: 90px;
    }
  }

  tbody th {
    width: 440px;
    min-width: 320px;
    padding: 5px 8px 5px var(--inset);
    font-size: 13px;
    font-weight: 400;

    .row {
      display: grid;
      grid-template-columns: 92px 1fr;
      justify-items: start;
      column-gap: 0;
    }
  }

  tbody tr {
    border-top: 1px solid var(--line);

    &:hover {
      background: var(--raised);
    }
  }

  tbody td:not(.rest) {
    background: linear-gradient(var(--raised), var(--raised)) center / 1px 100% no-repeat;
  }

  :is(.from, .to)::before {
    content: '';
    position: absolute;
    inset: calc(50% - 1px) 50% auto;
    height: 2px;
    background: color-mix(in srgb, var(--tone) 45%, var(--surface));
  }

  .from::before {
    left: 0;
  }

  .to::before {
    right: 0;
  }
}

@media (width >= 760px) {
  /* Read aloud, while the column's heading shows it. */
  .aside {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    white-space: nowrap;
  }
}

/* A phone has no room for columns, so each target lists its proposals. */
@media (width < 760px) {
  .matrix {
    :is(thead, td:not(.seat, .rest), td:empty),
    td::before {
      display: none;
    }

    tbody tr {
      display: grid;
      gap: 4px;
      padding: 10px var(--inset);
    }

    tbody th .row {
      display: flex;
      column-gap: 8px;
    }

    tbody tr:first-child {
      border: 0;
    }

    tbody :is(th, .rest) {
      width: auto;
      min-width: 0;
      padding: 0;
    }

    tbody td.seat {
      display: grid;
      grid-template-columns: 14px 1fr;
      gap: 8px;
      width: auto;
      background: none;
    }
  }
}
dialog {
  width: 720px;
  max-width: 100%;
  height: 100%;
  max-height: none;
  margin-left: auto;
  padding: 0;
  border: 0;
  background: var(--surface);
  color: inherit;
  overflow: hidden;

  &::backdrop {
    background: light-dark(#0003, #0007);
  }

  article {
    height: 100%;
    overflow-y: auto;
    overscroll-behavior: contain;
    scroll-padding-top: 100px;
    padding: 0 clamp(16px, 4vw, 28px) 32px;

    > header {
      position: sticky;
      z-index: 1;
      top: 0;
      display: flex;
      align-items: baseline;
      justify-content: space-between;
      gap: 12px;
      padding-block: 16px 4px;
      background: var(--surface);
    }
  }

  section {
    margin-top: 28px;

    > h3 {
      margin-bottom: 6px;
      font-size: 16px;
    }
  }

  .rows > li {
    padding: 7px 0;

    &:first-child {
      border-top: 1px solid var(--line);
    }

    > * + * {
      margin-top: 5px;
    }
  }
}

.labels {
  margin-top: 8px;
}

dialog .next {
  margin-top: 16px;
  padding: 12px 14px;
  border-left: 3px solid var(--tone);
  border-radius: 6px;
  box-shadow: inset 0 0 0 1px var(--line);

  > p + p {
    margin-top: 6px;
  }

  .alternative {
    margin-top: 12px;
    padding-top: 10px;
    border-top: 1px solid var(--line);
    color: var(--quiet);
  }
}

dialog details {
  border-top: 1px solid var(--line);

  summary {
    padding-block: 10px;
  }

  > div {
    padding-bottom: 12px;
  }
}

.dismiss {
  flex: none;
  width: 44px;
  height: 44px;
  margin-right: -10px;
  border-radius: 8px;
  color: var(--quiet);
  font-size: 22px;
  text-align: center;

  &:hover {
    background: var(--raised);
  }
}

.track {
  display: flex;
  gap: 3px;
  margin-bottom: 10px;

  i {
    flex: 1;
    height: 6px;
    border-radius: 3px;
    background: color-mix(in srgb, var(--tone) 30%, transparent);
  }

  .here {
    background: var(--tone);
  }

  .here ~ i {
    background: var(--line);
  }
}
.prose {
  line-height: 1.55;

  :is(p, ul, ol, pre, blockquote, h4, hr, .scroll) {
    margin-block: 8px;
  }

  > h4:not(:first-child) {
    margin-top: 18px;
  }

  :is(ul, ol) {
    padding-left: 22px;
    list-style: revert;
  }

  li > :is(p, ul, ol) {
    margin-block: 3px;
  }

  code {
    padding-inline: 3px;
    border-radius: 4px;
    background: var(--raised);
  }

  strong {
    font-weight: 600;
  }

  blockquote {
    padding-left: 12px;
    border-left: 3px solid var(--line);
  }

  hr {
    border: 0;
    border-top: 1px solid var(--line);
  }

  table {
    border-collapse: collapse;
    font-size: 13px;
    overflow-wrap: break-word;
  }

  :is(th, td) {
    padding: 4px 8px;
    border: 1px solid var(--line);
    text-align: left;
    vertical-align: top;
  }
}

.cut {
  margin-block: 8px;
  color: var(--amber);
  font-weight: 600;
}
`})),s&&await E(u),{path:u,headline:r.X(v),notices:h===void 0?_:[h,..._]}};