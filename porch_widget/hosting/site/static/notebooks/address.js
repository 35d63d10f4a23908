(() => {
var a="porch-address",s=new URLSearchParams(location.search).getAll("path");function r(e){let t=new URL(location.href);e?t.searchParams.set("path",e):t.searchParams.delete("path"),history.replaceState(history.state,"",t)}async function c({restored:e,commands:t,shell:o}){await e,o.currentPathChanged.connect((n,{newValue:i})=>r(i));for(let n of s)await t.execute("filebrowser:open-path",{path:n})}var l={id:`${a}:plugin`,autoStart:!0,activate:e=>{c(e)}};globalThis._JUPYTERLAB??={};globalThis._JUPYTERLAB[a]={init(){},get:async()=>()=>({__esModule:!0,default:l})};
})();
