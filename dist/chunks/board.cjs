Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./rolldown-runtime.cjs");let t=require("node:fs"),n=require("node:path");const r=require("./engine.cjs"),i=require("./view.cjs"),a=require("./core.cjs"),o=require("./find.cjs");t=e.r(t,1),n=e.r(n,1);const s=e=>`'sha256-${a.Ut(`sha256`).update(e).digest(`base64`)}'`;function c(e,{script:t,style:n}){return`<!doctype html><!-- governance board -->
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
`}async function l(e){try{let t=await o.n(e,{deadline:Date.now()+3e4}),n=t.changes.map(e=>({...e,worktree:void 0}));return{collisions:{...t,changes:n,notices:[]},leftOut:t.notices.map(({message:e,fix:t})=>`${e} ${t}`)}}catch(e){if(!(e instanceof a.Hn))throw e;return{leftOut:[`Collisions in code are left out. ${e.message}`]}}}function u(e){let n=t.default.statSync(e,{throwIfNoEntry:!1});if(n&&(!n.isFile()||n.size!==0&&!t.default.readFileSync(e,`latin1`).startsWith(`<!doctype html><!-- governance board -->`)))throw new a.Hn(`${e} is ${n.isDirectory()?`a directory`:`not a board`}, so it was left as it is.`,`Give --out the name of a new file, such as board.html.`)}async function d(e){let{default:t}=await Promise.resolve().then(()=>require("./open.cjs"));await t(e).catch(t=>{throw new a.Hn(`The board is written, but no browser could be started: ${a.Gn(t)}`,`Open ${e} yourself.`)})}exports.writeBoard=async function(e,a,{out:o,open:s,branches:f}){let p=n.default.resolve(a,o??n.default.join(e.gitDirectory,`governance`,`board.html`));o!==void 0&&u(p);let m=await r.R(e),[h,g,{live:_,unknown:v},{collisions:y,leftOut:b}]=await Promise.all([r.B(e,m,{document:!0,branches:f}),e.branch(),i.lookAtLive(e),l(e)]),{head:x,changes:S}=m.comparison,C={name:n.default.basename(e.root),branch:g,commit:x,writtenAt:new Date().toISOString(),edited:S.some(({after:t})=>n.default.join(e.root,t?.path??``)!==p),report:h,collisions:y,collisionsIncomplete:b.length>0||void 0,live:_&&Object.assign({},_,{store:void 0}),liveUnknown:v!==void 0||void 0};return t.default.mkdirSync(n.default.dirname(p),{recursive:!0}),t.default.writeFileSync(p,c(C,{script:'(function(){function x(e,t,n){let r=e.get(t);return r===void 0&&e.set(t,r=n()),r}function t(e,t){let n=new Map;for(let r of e)x(n,t(r),()=>[]).push(r);return n}function n(e){let t;return()=>(t??={value:e()}).value}let r=(e,t,n=`${t}s`)=>`${e} ${e===1?t:n}`;function i(e,{most:t=3,joiner:n=`and`}={}){let r=e.length>t+1?[...e.slice(0,t),`${e.length-t} more`]:e;return r.length<2?r.join(``):`${r.slice(0,-1).join(`, `)} ${n} ${r.at(-1)??``}`}let a=e=>e.replace(/[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]/gu,e=>e===`	`?`  `:`\\\\u${e.charCodeAt(0).toString(16).padStart(4,`0`)}`),o=e=>/^[\\w./:@=+-]+$/.test(e)?e:`\'${e.replaceAll(`\'`,`\'\\\\\'\'`)}\'`,s=e=>e.slice(e.lastIndexOf(`/`)+1),c=e=>e.conflictsWithBase.length+e.numbersTakenOnBase.length>0,l=([e,t])=>[t,e],u=e=>({...e,sides:l(e.sides),places:e.places.map(l)});function d(e,t){return t.between[0]===e?t:{...t,between:l(t.between),files:t.files.map(u),numbers:t.numbers.map(e=>({...e,path:e.takenBy,takenBy:e.path}))}}function f(e,n){let r=n.filter(({between:t})=>t.includes(e)).map(t=>d(e,t)),i=({files:e,numbers:t})=>e[0]?.sides[0].path??t[0]?.path??``;return[...t(r,e=>`${e.kind} ${i(e)}`).values()].map(e=>{let[t,...n]=e,r=t.files[0]?.places[0]?.[0].line;return{path:i(t),line:r,kind:t.kind,routine:t.routine,collisions:[t,...n]}}).sort((e,t)=>Number(e.routine)-Number(t.routine)||Number(t.kind===`number`)-Number(e.kind===`number`))}let p=({collisions:e})=>e.map(({between:e})=>e[1]),m={edits:`edits it`,adds:`adds it`,deletes:`deletes it`,moves:`moves it`,touches:`moves its folder`};function ee([e,t],{sides:[n,r]}){return n.action===r.action?`${e} and ${t} ${{edits:`change`,adds:`add`,deletes:`delete`,moves:`move`,touches:`change`}[n.action]} it in different ways.`:`${e} ${m[n.action]}, and ${t} ${m[r.action]}.`}let te=({line:e,count:t})=>t===0?`no lines here, at line ${e}`:t===1?`line ${e}`:`lines ${e}-${e+t-1}`,h=({number:e,path:t,takenBy:n},r)=>`${s(t)} takes the number ${e}, which ${s(n)} has on ${r}.`,ne=({free:e})=>`Renumber it to ${e}.`;function re({changes:e,collisions:n,order:r}){let i=new Map(e.map(e=>[e.name,e])),a=r.flatMap(e=>i.get(e)??[]),o=a.filter(e=>!c(e)),s=new Set(n.flatMap(({between:e})=>e)),l=t(n.filter(e=>e.cleanIfFirst!==e.first),({between:e,first:t})=>e[+(e[0]===t)]),u=new Map;for(let{between:e,files:t}of n)for(let{path:n}of t)x(u,n,()=>new Set).add(e[0]).add(e[1]);return{free:o.filter(({name:e})=>!s.has(e)),first:o.filter(({name:e})=>s.has(e)&&!l.has(e)),later:a.filter(({name:e})=>l.has(e)).map(e=>({change:e,hotspots:f(e.name,l.get(e.name)??[])})),behind:a.filter(c),inOneOrder:n.filter(({first:e,cleanIfFirst:t})=>t===e).map(e=>d(e.first,e)),busiest:[...u].map(([e,t])=>({path:e,changes:t.size})).filter(e=>e.changes>2).sort((e,t)=>t.changes-e.changes)}}function g(e,t){let{changes:n,collisions:a,landed:o,notices:s}=e,l=t(e.base),u=(o.length>0?` ${l} already has the work of ${i(o.map(t))}.`:``)+(s.length>0?` Not everything could be compared.`:``);if(n.length===0)return`No change is waiting to be merged into ${l}.${u}`;let d=new Set(a.flatMap(({between:e})=>e)).size,f=n.filter(c).length;if(n.length===1&&f===1)return`1 change for ${l}: it must be updated from there first.${u}`;let p=[d>0?`${d} collide with each other`:n.length>1?`no two collide`:`it has no rival`,...f>0?[`${f} must be updated from ${l} first`]:[]];return`${r(n.length,`change`)} for ${l}: ${i(p,{joiner:`and`})}.${u}`}let _=({slug:e,source:t})=>t?`${e} (${t.label})`:e,v=({path:e,source:t})=>`${e} ${t?.label??``}`;function ie(e){let t=e.filter(({kind:e})=>e===`conflict`),n=[];for(;t.length>0&&n.length<3;){let e=new Map;for(let n of t)for(let t of n.proposals)t.kind===`conflict`&&x(e,v(t),()=>({centre:t,groups:[]})).groups.push(n);let{centre:r,groups:i}=[...e.values()].reduce((e,t)=>t.groups.length>e.groups.length?t:e),a=i.flatMap(({proposals:e,conflicts:t})=>{let n=new Set(t.filter(e=>e.includes(r.path)).flat());return e.filter(e=>e.kind===`conflict`&&v(e)!==v(r)&&(n.size===0||n.has(e.path)))}),o=new Map(a.map(e=>[v(e),e]));n.push({centre:r,rivals:[...o.values()],targets:i.map(({id:e})=>e)}),t=t.filter(e=>!i.includes(e))}return n}function ae(e){let n=e.proposals.filter(({undecided:e})=>e),a=new Set(e.groups.flatMap(({proposals:e})=>e.filter(({kind:e})=>e===`conflict`).map(v))),s=(e,t=n)=>t.filter(t=>t.recommendation===e),c=e=>i(e.map(_),{most:6}),l=s(`approve`).filter(e=>!a.has(v(e))),u=e=>l.filter(t=>t.risk===e),d=(e,t,n=``)=>e.length>0?[{title:t(r(e.length,`${n}proposal`)),detail:c(e),about:[...e]}]:[],f=u(`additive`),p=e.proposals.filter(({source:e})=>!e);return[...ie(e.groups).map(({centre:e,rivals:t,targets:n})=>({title:`Decide on ${_(e)}, which conflicts on ${n.length>1?r(n.length,`target`):n.join()}`,detail:`with ${c(t)}`,about:[e,...t]})),...d(s(`decline`,p),e=>`Decline ${e}: already done, or built on a declined one`),...d(s(`refresh`,p),e=>`Send back ${e} to be refreshed`,`stale `),...d(f,e=>`Approve ${e}${f.length>1?` as one batch`:``}`,`additive `).map(e=>f.length>12?e:{...e,detail:``,command:`governance approve ${f.map(({slug:e})=>o(e)).join(` `)}`}),...d(u(`evolutionary`),e=>`Read ${e}, by target`,`evolutionary `),...d(u(`structural`),e=>`Read ${e}, each alone`,`structural `),...[...t(u(null),({formatName:e})=>e)].flatMap(([e,t])=>d(t,e=>`Review ${e} with no conflict`,`${e} `))]}function oe({proposals:e,groups:t}){if(e.length===0)return`There are no open proposals.`;let n=e=>t.filter(t=>t.kind===e).length,i=e.filter(({source:e})=>e).length,a=e.filter(({undecided:e})=>e).length;return`${r(e.length,`open proposal`)}${i>0?` (${i} from elsewhere)`:``}, ${a} to decide. Conflicts on ${r(n(`conflict`),`target`)}, overlaps on ${n(`overlap`)}.`}let y=[`needs-research`,`needs-proposal`,`needs-review`,`needs-plan`,`ready-to-start`,`in-flight`,`ready-to-integrate`,`integrated`,`archived`],b=e=>e===`integrated`||e===`archived`,se={"needs-research":`agent`,"needs-proposal":`agent`,"needs-review":`human`,"needs-plan":`agent`,"ready-to-start":`agent`,"in-flight":null,"ready-to-integrate":`human`,integrated:null,archived:null},e=[`additive`,`evolutionary`,`structural`];function S(e){return e instanceof Node?[e]:typeof e==`string`||typeof e==`number`?e===``?[]:[a(String(e))]:e?e.flatMap(S):[]}function C(e,t=``,...n){let r=document.createElement(e);return t&&(r.className=t),r.append(...S(n)),r}let w=(e,t)=>Object.assign(e,t),T=(e,t,...n)=>w(C(`button`,e,n),{type:`button`,onclick:t}),E=e=>e.toLocaleString(`en`),D=e=>innerWidth<760?Math.min(e,6):e;function O(e,t,n,r){let i=(n,a)=>{let o=t.length-n<=a+1?t.length:n+a,s=t.slice(n,o).map(r);if(e.append(...s),o===t.length)return s;let c=C(e.tagName===`UL`?`li`:`div`,`more`,T(`link`,()=>{c.remove();let[e]=i(o,100);e&&w(e,{tabIndex:-1}).focus({preventScroll:!0})},`${E(t.length-o)} more`));return e.append(c),s};return i(0,D(n)),e}let ce=({proof:e=[]})=>e.some(({lines:e})=>e.some(e=>/^[-+]/.test(e)))?e:[],k=[`q`,`stage`,`actor`,`risk`,`trouble`],le=[`item`,`group`];function A(){let e=new URLSearchParams(location.hash.slice(1));return Object.fromEntries([...k,...le].map(t=>[t,e.get(t)??``]))}function j(e){let t=Object.entries({...A(),item:``,group:``,...e}).filter(([,e])=>e),n=`#${new URLSearchParams(t).toString()}`;e.item??e.group?history.pushState(null,``,n):history.replaceState(null,``,n),dispatchEvent(new PopStateEvent(`popstate`))}let ue=()=>j(Object.fromEntries(k.map(e=>[e,``])));function de(e){let{q:t,stage:n,actor:r,risk:i,trouble:a}=e,o=t.normalize(`NFC`).toLowerCase().split(/\\s+/).filter(Boolean),s=e=>o.every(t=>e.includes(t));return{state:e,active:k.some(t=>e[t]!==``),keeps:e=>e!==void 0&&(!n||e.initiative?.stage===n)&&(!r||e.initiative?.actor===r)&&(!i||e.proposal?.risk===i)&&(!a||e.troubles.has(a))&&(o.length===0||s(e.text())),mentions:e=>s(e.normalize(`NFC`).toLowerCase())}}let M=e=>e.charAt(0).toUpperCase()+e.slice(1).replaceAll(`-`,` `),N=(e,t=e)=>C(`span`,`tag ${e}`,t),P=e=>se[e]??(b(e)?`closed`:`moving`),F=e=>e.split(/(?<=\\/)/).map((e,t)=>[t>0&&C(`wbr`),e]),I=({path:e,line:t,source:n})=>C(`code`,`path`,F(`${e}${t?`:${t}`:``}`),n&&` (${n.label})`),L=({key:e,name:t},n=`name`,r)=>T(n,()=>j({item:e}),C(`span`,``,F(t)),r);function R({id:e,target:t,section:n}){let r=t.lastIndexOf(`/`)+1,i=[C(`span`,`quiet`,F(t.slice(0,r))),C(`wbr`),t.slice(r)];return T(`target`,()=>j({group:e}),i,n!==null&&C(`span`,`part`,n))}let et=({troubles:e})=>[...e].filter(e=>e!==`warning`).sort(),z=(e,t,n=[])=>O(C(`ul`,`chips`),e,t,e=>{let t=et(e).flatMap(e=>n.includes(e)?[]:N(e));return C(`li`,``,L(e,`chip`,t))}),B=(e,t,n)=>C(e,``,t,n!==void 0&&[` `,C(`span`,`count`,E(n))]),V=e=>C(`ul`,`bullets`,e.map(e=>C(`li`,``,e))),H=e=>C(`p`,`empty`,e);function U(e){let t=C(`code`,``,e),n=T(`link`,()=>{getSelection()?.selectAllChildren(t),navigator.clipboard.writeText(e).then(()=>w(n,{textContent:`Copied`}),()=>w(n,{textContent:`Selected`}))});return C(`div`,`command`,t,w(n,{textContent:`Copy`}))}function tt(e){let t=e=>e.startsWith(`+`)?`added`:e.startsWith(`-`)?`removed`:``,n=e.lines.map(e=>C(`span`,t(e),e));return C(`figure`,`proof`,C(`figcaption`,``,C(`b`,``,e.slug),` `,I(e)),C(`pre`,``,n))}function W(e,t){let{severity:n,rule:r,message:i,fix:a,excerpt:o}=e,s=ce(e);return C(`li`,`finding`,C(`p`,`row`,t??[N(n),C(`b`,``,r)],I(e)),C(`p`,``,i),s.length>0?s.map(tt):o&&C(`pre`,``,C(`span`,``,o)),a.split(`\n`).map(e=>C(`p`,`quiet`,e)))}let G=(e,t)=>O(C(`ul`,`rows`),e,t,e=>W(e));function K({name:e,path:t,status:n},{itemOf:r}){let i=t===null?void 0:r({path:t}),a=i?.initiative?.stage;if(!i||!a)return C(`p`,`row`,C(`span`,`name`,e),N(`error`,`not found`));let o=n===`declined`?N(`error`,n):N(P(a),M(a).toLowerCase());return C(`p`,`row`,L(i),o)}let nt=({path:e,status:t},{itemOf:n})=>e!==null&&t!==`declined`&&(t===`approved`||t===`in-progress`||b(n({path:e})?.initiative?.stage));function q(e,n){let r=[...t(e,({on:e})=>e.path??`? ${e.name}`).values()];return r.sort((e,t)=>t.length-e.length),O(C(`ul`,`lanes needs`),r,12,e=>C(`li`,``,e[0]&&K(e[0].on,n),C(`span`,`quiet`,`is needed by`),z([...new Set(e.map(({item:e})=>e))],8)))}let rt={id:`dependencies`,title:`Dependencies`,label:`Dependencies`,view(e,{keeps:n,active:r}){let i=e.items.flatMap(e=>e.proposal?.requires.map(t=>({on:t,item:e}))??[]).filter(({on:{path:t},item:r})=>[r,t===null?void 0:e.itemOf({path:t})].some(n));if(i.length===0)return H(r?`No proposal that matches has a dependency.`:`No open proposal depends on another.`);let a=t(i,({on:t})=>nt(t,e)),[o,s]=[a.get(!1),a.get(!0)],c=C(`summary`,``,B(`h3`,`Already approved or closed`,s?.length));return C(`div`,`card`,o&&[C(`header`,``,B(`h3`,`Holding up work`,o.length)),q(o,e)],s&&w(C(`details`,``,c,q(s,e)),{open:!o}))}},J=(e,t,n)=>n!==0&&C(`section`,``,B(`h3`,e,n),t),Y=(e,t,n)=>J(e,O(C(`ul`,`rows`),t,8,e=>C(`li`,``,n(e))),t.length);function it({stage:e,evidence:t}){let n=y.map(t=>w(C(`i`,t===e?`here`:``),{title:M(t)}));return J(M(e),[w(C(`div`,`track ${P(e)}`,n),{ariaHidden:`true`}),V(t)])}function at({actor:e,next:t}){if(!t)return;let[,n=t,r]=/^(.*?:) (governance .*)$/.exec(t)??[];return J(`Next, for ${e===`human`?`a person`:`an agent`}`,[C(`p`,``,n),r&&U(r)])}let ot=({recommendation:e,reason:t})=>C(`p`,``,N(e),` `,t);function st(e,t){let{name:n,initiative:r,proposal:i,groups:a,findings:s,dependents:c}=e,l=n=>{let r=n.proposals.find(n=>t.itemOf(n)===e),i=n.proposals.flatMap(e=>e===r?[]:t.itemOf(e)??[]);return[C(`p`,`row`,N(r?.kind??n.kind),R(n)),z(i,6,[n.kind])]},u=i?.recommendation===`approve`&&!i.undecided,d=[i?.risk??i?.formatName,i?.status];return{title:n,body:[C(`p`,`row`,I({path:e.path}),d.map(e=>e&&N(`closed`,e))),r&&it(r),i&&!u&&J(`Recommendation`,ot(i)),r&&at(r),Y(`Shared targets`,a,l),J(`Findings`,G(s,8),s.length),Y(`Targets`,i?.targets??[],({path:e,section:t,op:n})=>C(`p`,`row spread`,C(`code`,``,F(t===null?e:`${e}#${t}`)),C(`span`,`quiet`,n))),Y(`Depends on`,i?.requires??[],e=>K(e,t)),J(`Needed by`,z(c,12),c.length),r&&J(`History`,U(`governance log ${o(r.slug)}`))]}}function ct(e,{itemOf:t,report:n}){let r=n.findings.filter(t=>t.group===e.id),i=[Y(`Proposals`,e.proposals,e=>{let n=t(e);return[C(`p`,`row`,n&&L(n),`would ${e.op} it`,N(e.kind)),C(`p`,``,I({path:e.file,line:e.line})),ot(e)]}),J(`Findings`,G(r,1),r.length)];return{title:e.id,body:i}}function lt(e,t){let n=e.items.find(({key:e})=>e===t.item),r=e.report.groups.find(({id:e})=>e===t.group);return n?st(n,e):r&&ct(r,e)}let ut=({name:e,path:t,proposal:n,findings:r})=>[e,t,...r.map(({rule:e})=>e),...n?.targets.map(e=>`${e.path}#${e.section??``}`)??[]].join(`\n`).normalize(`NFC`).toLowerCase(),X=e=>e.flatMap(({between:e,paths:t,files:n})=>[...e,...t,...n.flatMap(({sides:e})=>e.map(({path:e})=>e))]),dt=({name:e,uncommitted:t})=>C(`li`,``,T(`chip`,()=>j({q:e}),C(`span`,``,F(e)),t>0&&N(`closed`,`uncommitted`)));function en(e,t){return t.places.length===0?C(`p`,`quiet`,ee(e,t)):t.places.map(t=>C(`div`,`columns`,t.map((t,n)=>{let i=t.count-t.text.length,a=[...t.text.map(e=>C(`span`,``,e||` `)),i>0&&C(`span`,`quiet`,`… ${r(i,`more line`)}`)];return C(`figure`,`proof`,C(`figcaption`,``,C(`b`,``,e[n]),` `,C(`span`,`quiet`,te(t))),t.count>0&&C(`pre`,``,a))})))}function tn(e,{mentions:t}){let{collisions:n}=e,{between:r,files:a,numbers:s}=n.find(e=>t(X([e]).join(`\n`)))??n[0],c=a.toSorted((e,n)=>Number(t(n.path))-Number(t(e.path)));return C(`li`,``,C(`h4`,``,`Against ${i(p(e),{most:8})}`),s.map(e=>C(`p`,``,`${h(e,r[1])} ${ne(e)}`)),O(C(`div`),c,2,e=>C(`div`,``,C(`p`,`row`,I({path:e.sides[0].path}),e.routine&&N(`closed`,`routine`)),en(r,e))),U(`governance collisions ${r.map(o).join(` `)}`))}function nn({change:e,hotspots:t},n,r){let a=C(`summary`,``,C(`h3`,``,F(e.name)),` must be updated after ${i(e.updateAfter)} `,C(`code`,`path`,F(i(t.map(({path:e})=>e),{most:1})))),o=O(C(`ul`,`rows`),t,3,e=>tn(e,n));return w(C(`details`,``,a,o),{open:r})}let rn=({name:e,conflictsWithBase:t,numbersTakenOnBase:n},r)=>C(`li`,`row`,C(`b`,``,F(e)),C(`code`,`path`,F(i(t))),n.map(e=>C(`span`,``,`${h(e,r)} ${ne(e)}`))),an=(e,t,n)=>t.length>0&&C(`div`,`card`,C(`header`,``,B(`h3`,e,t.length)),O(C(`ul`,`rows`),t,5,n));function on(e,n){let r=re(e),a=[0,1].map(n=>t(e.collisions,({between:e})=>e[n])),o=({name:e,conflictsWithBase:t,numbersTakenOnBase:r})=>{let i=a.flatMap(t=>t.get(e)??[]),o=[...t,...r.map(({path:e})=>e)];return n.mentions([e,...o,...X(i)].join(`\n`))},s=r.later.filter(({change:e})=>o(e)),c=r.behind.filter(o),l=[[`Merge in any order`,r.free.filter(o)],[`Merge ahead of their rivals, in this order`,r.first.filter(o)],[`Then update and merge, in this order`,s.map(({change:e})=>e).filter(e=>!c.includes(e))]].filter(([,e])=>e.length>0).map(([e,t])=>C(`li`,``,B(`h3`,e,t.length),O(C(`ul`,`chips`),t,12,dt)));if(l.length+c.length===0)return n.state.q&&H(`No worktree or branch matches.`);let u=r.inOneOrder.filter(e=>n.mentions(X([e]).join(`\n`)));return[l.length>0&&C(`ol`,`card lanes`,l),s.length>0&&O(C(`div`,`card`),s,8,e=>nn(e,n,s.length<=3)),an(`Git merges both in this order only`,u,({between:e,paths:t})=>C(`li`,`row`,C(`b`,``,e.join(` before `)),C(`code`,`path`,F(i(t))))),an(`Update from ${e.base} first`,c,t=>rn(t,e.base))]}let sn={id:`code`,title:`Collisions in code`,label:`Code`,hint:`Worktrees and recent branches, compared by git\'s own merge.`,shown:({collisions:e,collisionsIncomplete:t})=>!!e?.changes.length||t===!0,view:({collisions:e,collisionsIncomplete:t},n)=>[e&&C(`p`,``,g(e,String)),t&&H([`Not everything could be compared. To see why:`,U(`governance collisions`)]),e&&on(e,n)]},cn={create:`+`,modify:``,delete:`×`};function ln(e,t){let n=[];for(let r of e){let e=t(r).slice(0,D(14)),i=n.at(-1),a=new Set([...i?.columns??[],...e]);i&&i.groups.length<D(24)&&a.size<=28?(i.groups.push(r),i.columns=a):n.push({groups:[r],columns:new Set(e)})}return n}let Z=({op:e,kind:t})=>w(C(`i`,`mark ${t}`,cn[e]),{ariaHidden:`true`});function un(e,t,{itemOf:n}){let r=new Map;for(let t of e.proposals)x(r,n(t),()=>t);let i=t.flatMap((e,t)=>r.has(e)?t:[]),[a=0,o=0]=[i[0],i.at(-1)],s=t.map((e,t)=>{let n=r.get(e),i=`${t>a&&t<=o?`from`:``} ${t>=a&&t<o?`to`:``}`.trim();if(!n)return C(`td`,i);let s=`${e.name} would ${n.op} it: ${n.kind}`;return w(C(`td`,`seat ${i}`,Z(n),C(`span`,`aside`,`${e.name} (${n.op})`)),{title:s})}),c=r.size-i.length;return C(`tr`,e.kind,w(C(`th`,``,C(`div`,`row`,N(e.kind),R(e))),{scope:`row`}),s,C(`td`,`rest`,c>0&&T(`link`,()=>j({group:e.id}),`${E(c)} more`)))}function dn({groups:e,columns:t},n){let r=[...t],i=r.map(({key:e,name:t})=>{let n=T(`name`,()=>j({item:e}),t.replace(/^[^(]*\\//,``));return w(C(`th`,``,w(n,{title:t,ariaLabel:t})),{scope:`col`})}),a=C(`thead`,``,C(`tr`,``,C(`td`),i,C(`td`,`rest`)));return C(`table`,r.length>6?`matrix slanted`:`matrix`,a,C(`tbody`,``,e.map(e=>un(e,r,n))))}function er(e,t){let n=C(`div`,`scroll`),r=w(C(`span`,`quiet`),{role:`status`}),i=0,a=a=>{i=(i+a+e.length)%e.length,n.replaceChildren(dn(e[i],t)),r.textContent=`Page ${E(i+1)} of ${E(e.length)}`};a(0);let o=C(`p`,`row`,T(`link`,()=>a(-1),`Previous`),r,T(`link`,()=>a(1),`Next`)),s=C(`span`,`key`,Z({op:`modify`,kind:`conflict`}),`in conflict`);return C(`div`,`card`,C(`header`,`row legend`,C(`p`,`row quiet`,[`modify`,`create`,`delete`].map(e=>C(`span`,`key`,Z({op:e,kind:`compatible`}),e)),s),e.length>1&&o),n)}let tr={id:`collisions`,title:`Collisions between proposals`,label:`Collisions`,hint:`A conflict is proven. An overlap is the same target, with nothing to show that the changes are independent.`,view(e,{keeps:t,active:n}){let{report:r,itemOf:i}=e,a=r.groups.filter(({proposals:e})=>e.map(i).some(t));if(a.length===0)return H(n?`No proposal that matches shares a target.`:`No two open proposals share a target.`);let o=e=>Number(t(e))*2+Number(e.troubles.has(`conflict`));return er(ln(a,({proposals:e})=>e.flatMap(e=>i(e)??[]).sort((e,t)=>o(t)-o(e)||t.groups.length-e.groups.length)),e)}};function nr(e,{ownerOf:t}){let{severity:n,rule:r}=e[0],i=O(C(`ul`,`rows`),e,6,e=>{let n=t(e);return W(e,n?L(n):[])}),a=C(`summary`,``,N(n),` `,B(`h3`,r,e.length));return w(C(`details`,``,a,i),{open:n===`error`})}let rr={id:`findings`,title:`Other findings`,label:`Findings`,hint:`Apart from collisions and the document.`,view(e,{keeps:n,active:r,mentions:i}){let{report:a,ownerOf:o}=e,s=a.document?.adopted?a.document.path:void 0,c=a.findings.filter(e=>{if(e.group!==void 0||e.path===s)return!1;let t=o(e);return t?n(t):i(`${e.rule} ${e.path}`)});return c.length===0?H(r?`No finding matches.`:`There are no other findings.`):C(`div`,`card`,[...t(c,({severity:e,rule:t})=>`${e} ${t}`).values()].map(t=>nr(t,e)))}},ir=[{name:`Single-Agent Start`,deliverables:[`A first contract for each module: what goes in and what comes out`,`Logs that set a baseline for calls, cost and failures`,`A note of each place where the one agent has clashing duties`],risks:[`Split the agent before there are logs, and the boundaries are guesses.`,`Split it before there are contracts, and the parts depend on assumptions that nobody wrote down.`],questions:[`Is each measure of quality a number with a target?`,`Does the document say which risky actions wait for a person?`,`Could you reconstruct a past decision from the logs?`]},{name:`Responsibility Separation`,deliverables:[`A statement of what each agent answers for`,`Rules for each handoff, and a schema for the context that it passes`,`A way to judge each agent apart from the others`],risks:[`With too many small agents, the handoffs cost more than one agent did.`,`A boundary that runs through one duty leaves two owners, and so none.`],questions:[`Does each agent and module have a budget, and can you see its spending as it happens?`,`Does somebody check, on a schedule, that the data the agents rely on is sound and current?`,`When a business rule changes, can a tool list the agents that it affects?`,`Is there a rule for whose priority wins when two owners disagree?`]},{name:`Multi-Agent Collaboration`,deliverables:[`A diagram of how work moves between agents, now that it has settled`,`Rules for which context reaches which agent`,`A policy that keeps working state apart from long-term memory`],risks:[`Growth with no controls brings runaway cost, worse output and security incidents together.`,`Strict rules on boundaries that still move will freeze them in the wrong place.`],questions:[`Is an attempted security breach noticed and stopped without waiting for a person?`,`Does an alert fire when service levels start to slip?`,`Do you know what ten times the users would cost?`,`Can you tell how system performance moves customer satisfaction?`]},{name:`Governance by Design`,deliverables:[`Evaluations and guardrails that run without being asked`,`A table of which decisions need which approval, and when they escalate`,`A standing review that goes through OWN, CONTRACT, LAYER and SHARPEN`],risks:[`Reviews become a ceremony: the numbers look good while the work gets worse.`,`Approvals become a queue that holds back agents who could safely go on.`],questions:[`Is agent output evaluated all the time, not only before a release?`,`Are decision logs kept as long, and in the form, that an auditor requires?`,`Is what agents may decide alone revisited on a schedule?`,`Can you follow the quality of decisions through to revenue and other business results?`,`Do changes in the market feed back into what the product does next?`]}];function ar({maturity:e}){let t=ir.map(({name:t},n)=>w(C(`li`,n<(e??0)?`reached`:``,C(`small`,``,`Stage ${n+1}`),t),{ariaCurrent:n+1===e?`step`:null})),n=ir[(e??0)-1],r=(e,t)=>C(`div`,``,B(`h4`,e),V(t));return C(`div`,`padded`,w(C(`ol`,`steps`,t),{ariaLabel:`Maturity`}),n?C(`div`,`columns`,r(`Have in place`,n.deliverables),r(`Watch for`,n.risks),r(`Ask`,n.questions)):C(`p`,`quiet`,`The document declares no maturity stage.`))}let or=([e])=>e&&e.severity!==`notice`?N(e.severity,e.severity===`error`?`fails its rules`:`has warnings`):N(`approve`,`passes its rules`),sr={id:`document`,title:`Governance document`,label:`Document`,view({report:{document:e,findings:t}}){let n=C(`code`,``,`governance init`);if(!e)return H([`There is no GOVERNANCE.md. `,n,` writes a starter.`]);if(!e.adopted)return H(`${e.path} is not in the five-section format, so its rules do not apply.`);let r=t.filter(({path:t})=>t===e.path);return C(`div`,`card`,C(`header`,`row`,B(`h3`,e.path),or(r)),r.length>0&&G(r,8),ar(e))}},cr=10n**BigInt(18),lr=/^(?=\\.?\\d)(\\d{0,40})(?:\\.(\\d{0,40}))?(?:e([+-]?\\d{1,3}))?$/i;function ur(e){let[,t=``,n=``,r=`0`]=lr.exec(String(e))??[],i=BigInt(t+n),a=BigInt(18+Number(r)-n.length);return a>=0?i*10n**a:(i+10n**-a-1n)/10n**-a}function dr(e){let t=String(e%cr).padStart(18,`0`);return`${String(e/cr)}.${t.replace(/0+$/,``).padEnd(2,`0`)}`}let ei=e=>({cost:dr(e.reduce((e,{cost:t})=>e+ur(t),0n)),tokens:e.reduce((e,{tokens:t})=>e+t,0)}),ti=(e,n)=>[...t(e,n)].flatMap(([e,t])=>e===null?[]:{name:e,...ei(t)}).sort((e,t)=>Number(t.cost)-Number(e.cost)||t.tokens-e.tokens);function ni({cost:e,tokens:t,maxCost:n=null,maxTokens:i=null}){let a=n===null?e:`${e} of ${n}`;if(t===0&&i===null)return a;let o=i===null?r(t,`token`):`${t} of ${r(i,`token`)}`;return n===null&&ur(e)===0n?o:`${a} and ${o}`}function ri(e){return e<1e3?`${Math.max(0,Math.round(e/100)/10)} s`:e<12e4?`${Math.round(e/1e3)} s`:e<72e5?`${Math.round(e/6e4)} min`:e<1728e5?`${Math.round(e/36e5)} h`:`${Math.round(e/864e5)} days`}let Q=(e,t)=>ri(Date.parse(t)-Date.parse(e));function ii({name:e,alive:t,liveness:n,lastSeen:r},i,a){let o=({resource:e,expires:t})=>C(`li`,`row spread`,C(`code`,``,F(e)),C(`span`,`quiet`,`${Q(a,t)} left`)),s=C(`span`,`quiet`,n===`process`?`its client is running`:`seen ${Q(r,a)} ago`);return C(`li`,``,C(`p`,`row`,C(`b`,``,e),t?N(`moving`,`alive`):N(`error`,`dead`),s),i.length>0?O(C(`ul`),i,6,o):C(`p`,`quiet`,`Holds nothing.`))}function ai(e,t){let n=ti(e,e=>e[t]),r=O(C(`ul`),n,6,e=>C(`li`,`row spread`,C(`code`,``,F(e.name)),C(`span`,`quiet`,ni(e))));return n.length>0&&[C(`p`,`quiet`,`By ${t}`),r]}function oi({name:e,state:t,per:n,cost:r,maxCost:i,tokens:a,maxTokens:o},s){let c={ok:`moving`,warning:`warning`,spent:`error`}[t],l=(e,t,n,r)=>[C(`p`,`row spread`,e,C(`span`,`quiet`,r(t),n===null?`, no limit`:` of ${r(n)}`)),n!==null&&w(C(`progress`,c),{ariaLabel:e,max:Number(n),value:Number(t)})],u=t!==`ok`&&N(c,t===`spent`?t:`near the limit`),d=C(`p`,`row`,C(`b`,``,`Run "${e}"${n===`day`?`, today`:``}`),u),f=s.filter(({run:t})=>t===e);return C(`li`,``,d,[l(`Cost`,r,i,String),l(`Tokens`,a,o,E)],ai(f,`agent`),ai(f,`initiative`))}let si={id:`live`,title:`Claims and budget`,label:`Claims`,hint:`As they were when this page was written.`,shown:e=>!!(e.live??e.liveUnknown),view({live:e},{mentions:n}){if(!e)return H([`The store could not be read. `,C(`code`,``,`governance claims`),` says why.`]);let r=e.claims.filter(({agent:e,resource:t})=>n(`${e} ${t}`)),i=t(r,({agent:e})=>e),a=e.agents.filter(({name:e,alive:t})=>i.has(e)||t&&n(e)),o=O(C(`ul`,`rows`),a,8,t=>ii(t,i.get(t.name)??[],e.now));return C(`div`,`columns`,C(`div`,`card`,C(`header`,``,B(`h3`,`Claims`,r.length)),a.length>0?o:C(`p`,`padded quiet`,`Nothing is claimed.`)),C(`div`,`card`,C(`header`,``,B(`h3`,`Budget`)),O(C(`ul`,`rows`),e.runs,8,t=>oi(t,e.spending))))}},ci={additive:`Review as one batch`,structural:`Review each alone`},li=({item:e,title:t})=>C(`li`,``,t&&C(`h4`,`batch`,F(t)),C(`div`,`advice`,e.proposal&&N(e.proposal.recommendation),L(e),C(`p`,`quiet`,e.proposal?.reason))),ui={id:`queue`,title:`Review queue`,label:`Queue`,hint:`Pending proposals by risk, each with a recommendation.`,view({report:e,itemOf:n},{keeps:r,active:i}){let a=[...t(e.queue.map(e=>({...e,items:e.proposals.map(n).filter(r)})).filter(({items:e})=>e.length>0),({risk:e,formatName:t})=>e??t)].map(([e,n])=>{let r=t(n,({target:e,items:t})=>t.length>1&&e?`On ${e}`:``),i=[...r].sort(([e],[t])=>Number(!e)-Number(!t)).flatMap(([e,t])=>t.flatMap(({items:e})=>e).map((t,n)=>({item:t,title:n>0?``:e||(r.size>1?`On other targets`:``)})));return C(`div`,`card`,C(`header`,`row spread`,B(`h3`,M(e),i.length),C(`span`,`quiet`,ci[e]??`Review by target`)),O(C(`ul`,`rows`),i,8,li))});return a.length>0?C(`div`,`columns`,a):H(i?`No pending proposal matches.`:`No proposal waits for a decision.`)}},di=({items:e},{keeps:n})=>t(e.filter(n),({initiative:e})=>e?.stage),ea=e=>({human:`for a person`,agent:`for an agent`,none:b(e)?`closed`:`under way`})[se[e]??`none`];function ta(e,{state:t}){let n=di(e,de({...t,stage:``}));return y.map(e=>{let r=n.get(e)?.length??0,i=t.stage===e,a=e===`ready-to-integrate`&&n.get(e)?.every(({initiative:e})=>!e?.actor),o=T(`tile ${a?`closed`:P(e)}${r===0?` none`:``}`,()=>j({stage:i?``:e}),[C(`b`,``,E(r)),C(`span`,``,M(e)),C(`small`,``,a?`finished`:ea(e))]);return w(o,{id:`stage-${e}`,ariaPressed:String(i)})})}let na={id:`stages`,title:`Initiatives by stage`,label:`Stages`,view(e,t){if(e.items.length===0)return H([`There are no initiatives yet. Start one with `,C(`code`,``,`governance new`),`.`]);let n=di(e,t),r=y.flatMap(e=>{let r=n.get(e);return r?C(`li`,``,C(`h3`,P(e),C(`i`,`dot`),M(e),` `,C(`span`,`count`,E(r.length))),z(r,b(e)&&!t.active?4:40)):[]});return r.length>0?C(`ul`,`card lanes`,r):H(`No initiative matches.`)}};function ra({live:e}){if(!e)return[];let{stop:t,runs:n,waiting:r,now:i}=e,a={command:`governance resume`,urgent:!0},s=t&&`Work has been ${t.kind===`halt`?`halted`:`paused`}`;return[...t?[{title:`${s} for ${Q(t.since,i)}`,detail:t.reason,...a}]:[],...n.filter(({state:e})=>e===`spent`&&!t).map(({name:e})=>({title:`The budget of run "${e}" is spent`,...a})),...r.map(({action:e,commit:t,agent:n,since:r})=>({title:`Vote on ${e} for ${t.slice(0,7)}`,detail:`${n} has waited ${Q(r,i)}.`,command:`governance vote ${o(e)} --commit ${t.slice(0,12)} --agent <name>`}))]}function ia({report:e,ownerOf:t}){let n=e.findings.filter(({severity:e})=>e===`error`),[i]=n;if(!i)return[];let a=n.map(t),o=`Fix ${r(n.length,`error`)}`,s=[...new Set(a)].filter(e=>e!==void 0),c=n.find((e,t)=>!a[t]);return[{title:o,detail:c&&`${c.path}: ${c.message}`,about:s.length>0?s:void 0,urgent:!0}]}function aa(e){let{report:t,items:n,itemOf:i}=e,a=e=>n.filter(({initiative:t})=>t?.stage===e),o=a(`ready-to-integrate`).filter(({initiative:e})=>e?.actor),s=ae(t).map(({title:e,about:t,command:n})=>({title:e,command:n,about:t.flatMap(e=>i(e)??[])})),c={title:`Integrate ${r(o.length,`finished initiative`)}`,about:o},l=new Set(s.flatMap(({about:e})=>e)),u=a(`needs-review`).filter(e=>!l.has(e)),d={title:`Come back to ${r(u.length,`blocked proposal`)}`,about:u};return[...ra(e),...ia(e),...s,c,d]}function oa({title:e,about:t=[],detail:n,command:r,urgent:i},a){let o=a.length===t.length,s=[...t[0]?.troubles??[]].filter(e=>t.every(({troubles:t})=>t.has(e))),c=[n&&C(`p`,``,n),a.length>0&&z(a,r?a.length:8,t.length>1?s:[]),r&&o&&U(r)],l=!o&&C(`span`,`quiet`,` (${a.length} shown)`);return C(`li`,i?`urgent`:``,C(`h3`,``,e,l),C(`div`,``,c))}let sa={id:`waiting`,title:`Waiting for a person`,label:`Waiting`,hint:`In order: what blocks others, what is quickly cleared, what needs reading.`,view(e,t){let n=aa(e).flatMap(e=>{let n=e.about?.filter(t.keeps);return n?.length===0?[]:oa(e,n??[])});return n.length>0?C(`ol`,`card tasks`,n):H(t.active?`Nothing that matches waits for a person.`:`Nothing waits for a person.`)}},ca=[{key:`actor`,label:`Next actor`,options:{"":`Any actor`,human:`A person`,agent:`An agent`}},{key:`risk`,label:`Risk`,options:{"":`Any risk`,...Object.fromEntries(e.map(e=>[e,M(e)]))}},{key:`trouble`,label:`Trouble`,options:{"":`Any state`,conflict:`In conflict`,stale:`Stale`,warning:`With a warning`,error:`With an error`}}];function la(e){let t=document.getElementById(e);t?.scrollIntoView(),t?.focus({preventScroll:!0})}function ua(e,t){let n=w(C(`input`),{type:`search`,id:`search`,placeholder:`Search names, files, rules`,ariaLabel:`Search`,ariaKeyShortcuts:`/`,spellcheck:!1,autocomplete:`off`,oninput:()=>j({q:n.value})});addEventListener(`keydown`,e=>{e.key!==`/`||e.ctrlKey||e.metaKey||e.target===n||(e.preventDefault(),n.focus(),n.select())});let r=ca.map(({key:e,label:t,options:n})=>{let r=Object.entries(n).map(([e,t])=>w(C(`option`,``,t),{value:e})),i=w(C(`select`,``,r),{id:e,ariaLabel:t});return i.onchange=()=>j({[e]:i.value}),{key:e,select:i}}),i=w(C(`span`),{role:`status`}),a=T(`link`,ue,`Clear filters`);a.addEventListener(`click`,()=>n.focus());let o=t.map(({id:e,label:t})=>T(``,()=>la(e),t)),s=C(`div`,`controls`,C(`label`,``,n,C(`kbd`,``,`/`)),r.map(({select:e})=>e));return{element:C(`div`,`toolbar`,C(`div`,`page`,w(C(`nav`,``,o),{ariaLabel:`Sections`}),w(s,{role:`search`}),C(`p`,`row tally`,i,a))),show({state:t,active:o,keeps:s}){n.value!==t.q&&(n.value=t.q);for(let{key:e,select:n}of r)n.value=t[e];let c=t.stage?`, in ${M(t.stage).toLowerCase()}`:``;i.textContent=o?`Showing ${E(e.items.filter(s).length)} of ${E(e.items.length)}${c}`:``,a.hidden=!o}}}let $=(e,t)=>e.replaceChildren(...S(t));function da({name:e,branch:t,commit:n,edited:r,writtenAt:i,report:a,collisions:o}){let s=a.initiatives.filter(({actor:e})=>e===`human`).length,c=new Date(i).toLocaleString(void 0,{dateStyle:`medium`,timeStyle:`short`}),l=[t,n?.slice(0,7),r&&`with uncommitted edits`,c].filter(Boolean).join(` · `),u=s===0?`No initiative waits`:s===1?`1 initiative waits`:`${E(s)} initiatives wait`;return C(`header`,`page masthead`,C(`p`,`row`,C(`b`,``,e),C(`span`,`quiet`,l)),C(`h1`,``,`${u} for a person`),C(`p`,`quiet`,oe(a)),o?.collisions[0]&&C(`p`,``,g(o,String)))}function eo(e){let t=w(C(`dialog`),{onclose:()=>j({}),onclick:({target:e})=>e===t?t.close():void 0});return{element:t,show:n=>{let r=lt(e,n);if(!r){t.close();return}let i=w(C(`h2`,``,F(r.title)),{tabIndex:-1}),a=w(T(`close`,()=>t.close(),`×`),{ariaLabel:`Close`});$(w(t,{ariaLabel:r.title}),C(`article`,``,C(`header`,``,i,a),r.body)),t.showModal(),t.scrollTo(0,0),i.focus()}}}(function(e){let t=[sa,sn,na,ui,tr,rt,sr,si,rr].filter(t=>t.shown?.(e)??!0),[n,r]=[ua(e,t),eo(e)],i=w(C(`div`,`pipeline`),{role:`group`,ariaLabel:`Filter by stage`}),a=C(`main`,`page`),o,s=()=>{let s=A();r.show(s);let c=JSON.stringify(k.map(e=>s[e]));if(c===o)return;o=c;let l=de(s),u=document.activeElement?.id;n.show(l),$(i,ta(e,l));let d=t.map(({id:t,title:n,hint:r,view:i})=>C(`section`,t,C(`header`,``,w(C(`h2`,``,n),{id:t,tabIndex:-1}),r&&C(`p`,`quiet`,r)),i(e,l)));$(a,[i,d]),u&&document.getElementById(u)?.focus({preventScroll:!0})};document.title=`${e.name} · Governance board`,document.body.append(da(e),n.element,a,r.element),addEventListener(`popstate`,s),s()})(function(e){let{initiatives:t,proposals:r,groups:i,findings:a}=e.report,o=new Map,s=e=>o.get(v({slug:``,...e})),c=e=>{let t={key:v(e).trimEnd(),name:_(e),path:e.path,troubles:new Set,groups:[],findings:[],dependents:[],text:n(()=>ut(t))};return o.set(v(e),t),t},l=({path:e,source:t})=>s({path:e,source:t})??(e.includes(`/`)?l({path:e.slice(0,e.lastIndexOf(`/`)),source:t}):void 0);for(let e of t)c(e).initiative=e;for(let e of r){let t=s(e)??c(e);t.proposal=e,e.recommendation===`refresh`&&t.troubles.add(`stale`);for(let{path:n}of e.requires)n!==null&&s({path:n})?.dependents.push(t)}for(let e of i)for(let t of e.proposals){let n=s(t)??c(t);n.groups.push(e),t.kind===`conflict`&&n.troubles.add(`conflict`)}for(let e of a){let t=l(e);t?.findings.push(e),e.severity!==`notice`&&t?.troubles.add(e.severity)}return{...e,items:[...o.values()],itemOf:s,ownerOf:l}}(JSON.parse(document.getElementById(`data`)?.textContent??``)))})();',style:`:root {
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
.overlap {
  --tone: var(--amber);
}
.error,
.decline,
.conflict,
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
  color: var(--violet);
  white-space: nowrap;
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
  align-items: baseline;
  gap: 12px;
  width: fit-content;
  max-width: 100%;
  padding: 4px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;

  code {
    user-select: all;
  }
}

* + .command {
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
    align-items: center;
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
  flex-basis: 100%;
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

  .controls {
    flex: 100%;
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

  .chip {
    padding-block: 6px;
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

.tasks > li,
.lanes > li:not(.more) {
  display: grid;
  grid-template-columns: 190px 1fr;
  align-items: baseline;
  gap: 6px 16px;
}

.tasks {
  --tone: var(--violet);

  > li {
    grid-template-columns: 22px minmax(200px, 3fr) 7fr;
    column-gap: 12px;
    counter-increment: task;
  }

  > li::before {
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

  .command code {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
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

.advice {
  display: grid;
  grid-template-columns: 70px 1fr;
  place-items: baseline start;

  p {
    grid-column: 2;
  }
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

  .tasks > li {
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
  width: 620px;
  max-width: 100%;
  height: 100%;
  max-height: none;
  margin-left: auto;
  padding: 0;
  border: 0;
  background: var(--surface);
  color: inherit;
  overscroll-behavior: contain;
  scroll-padding-top: 80px;

  &::backdrop {
    background: #0007;
  }

  article {
    min-height: 100%;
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
    margin-top: 22px;

    > h3 {
      margin-bottom: 6px;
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

.close {
  flex: none;
  width: 36px;
  height: 36px;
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
`})),s&&await d(p),{path:p,headline:r.F(h),notices:v===void 0?b:[v,...b]}};