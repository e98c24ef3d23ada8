export const express = {
  serve: "bun --no-install app.js",
  files: {
    "package.json": { type: "module", dependencies: { express: "5" } },
    "auth.js": `
const users = new Map([["k", { id: 1, roles: ["cook"] }]]);
export class HttpError extends Error { constructor(status, message) { super(message); this.status = status; } }
export function loadUser(req, res, next) { req.user = users.get(req.headers.authorization); next(); }
export function requireLogin(req, res, next) { console.log(req.user?.id); next(); }
export function gate(req, res, next) { if (!req.user) return res.sendStatus(401); next(); }
export function forgetsReturn(req, res, next) { if (req.query.key === "old") res.status(410); next(); }
export const role = (name) => (req, res, next) =>
  req.user?.roles.includes(name) ? next() : next(new HttpError(403, "no"));
export const token = ({ optional = false } = {}) => (req, res, next) => {
  const header = req.get("Authorization");
  if (!header) return optional ? next() : res.status(401).json({ error: "no token" });
  if (!users.has(header)) return res.status(401).end();
  next();
};
export function toLogin(req, res, next) { if (req.user) return next(); res.redirect("/login"); }
export function exceptSome(req, res, next) {
  if (["/open-health"].includes(req.path) || req.originalUrl.startsWith("/area/open-docs")) return next();
  gate(req, res, next);
}
export function writesOnly(req, res, next) { req.method === "GET" ? next() : gate(req, res, next); }
export function userOf(req) { if (!req.user) throw new HttpError(401, "sign in"); return req.user; }
export const withUser = (handler) => (req, res) => (req.user ? handler(req, res) : res.sendStatus(401));
`,
    "app.js": `
import express from "express";
import * as auth from "./auth.js";
const app = express();
const ok = (req, res) => res.send("ok");
app.use(auth.loadUser);
app.get("/open", ok);
app.get("/open-misnamed", auth.requireLogin, ok);
app.get("/open-status", auth.forgetsReturn, ok);
app.get("/shut", auth.gate, ok);
app.get("/shut-role", auth.role("cook"), ok);
app.get("/shut-token", auth.token(), ok);
app.get("/open-token", auth.token({ optional: true }), ok);
app.get("/shut-redirect", auth.toLogin, ok);
app.get("/open-read", auth.writesOnly, ok);
app.post("/shut-write", auth.writesOnly, ok);
app.get("/shut-inline", (req, res) => { if (!req.user) return res.status(401).end(); res.send("ok"); });
app.get("/shut-helper", (req, res) => { const user = auth.userOf(req); res.json(user); });
app.get("/shut-wrapped", auth.withUser(ok));
app.get("/open-greeting", (req, res) => res.send(req.user ? "hello again" : "hello"));
app.get("/open-caught", (req, res) => { let user; try { user = auth.userOf(req); } catch {} res.json({ user }); });
const area = express.Router();
area.get("/open-early", ok);
area.use(auth.exceptSome);
area.get("/open-health", ok);
area.get("/open-docs", ok);
area.get("/shut", ok);
app.use("/area", area);
app.use((error, req, res, next) => res.sendStatus(error.status ?? 500));
app.listen(process.env.PORT, "127.0.0.1");
`,
  },
};
