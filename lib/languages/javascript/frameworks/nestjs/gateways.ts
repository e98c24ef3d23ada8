// Nest's gateways: each serves a WebSocket, and consumes the messages that its methods subscribe to.

import type { ClassValue, Router } from "../../../../analysis/index.ts";
import {
  classRef,
  decoratorsOf,
  handled,
  is,
  memberRef,
  membersOf,
  nameOf,
  optionOf,
} from "../../../../analysis/index.ts";
import type { Application } from "./application.ts";
import { guardsOf } from "./guards.ts";
import { COMMON } from "./modules.ts";

const WEBSOCKETS = "@nestjs/websockets";

/** Adds a provider's route and messages, if it is a gateway. The global prefix and global guards do not apply. */
export function addGateway(top: Router, app: Application, provider: ClassValue): void {
  const { machine, entryPoints } = top.graph;
  const gateway = decoratorsOf(machine, WEBSOCKETS, provider).find(({ name }) => name === "WebSocketGateway");
  if (!gateway) return;
  // A port may come before the options.
  const options = gateway.args.find((each) => is("table", each));
  const path = optionOf(options, "path") ?? (app.plainSockets ? "/" : "/socket.io");
  top.add("WS", path, gateway.site, handled(classRef(provider, ["handleConnection"])));
  const target = { controller: provider, method: "WS", path: "" };
  for (const [owner, member] of membersOf(provider)) {
    const message = decoratorsOf(machine, WEBSOCKETS, owner, member).find(({ name }) => name === "SubscribeMessage");
    if (!message) continue;
    const decorators = [decoratorsOf(machine, COMMON, provider), decoratorsOf(machine, COMMON, owner, member)];
    const guards = guardsOf(
      { middleware: [], guards: [], interceptors: [] },
      target,
      decorators.flatMap((each) => each.toReversed()),
    );
    const name = nameOf(message.args[0]) ?? "?";
    entryPoints.push({
      kind: "consumer",
      name,
      ...message.site,
      framework: "nestjs",
      ...handled(memberRef(owner, member), guards),
    });
  }
}
