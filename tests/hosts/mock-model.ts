// A model on 127.0.0.1 that answers each request with the next scripted tool call, and keeps what it was sent.

const DONE = "Done.";
const sse = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");

function messages(call, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage };
  const [content_block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: DONE },
      ];
  return sse([
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ]);
}

function responseItem(call, id) {
  if (!call) return { type: "message", role: "assistant", content: [{ type: "output_text", text: DONE }] };
  const { name, namespace, input } = call;
  if (typeof input === "string") return { type: "custom_tool_call", call_id: `call_${id}`, name, input };
  return { type: "function_call", call_id: `call_${id}`, name, namespace, arguments: JSON.stringify(input) };
}

function responses(call, id) {
  const response = { id: `resp_${id}` };
  return sse([
    { type: "response.created", response },
    { type: "response.output_item.done", item: responseItem(call, id) },
    { type: "response.completed", response },
  ]);
}

function generateContent(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: DONE };
  const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }];
  return `data: ${JSON.stringify({ candidates })}\n\n`;
}

const ENDPOINTS = { "/v1/messages": messages, "/v1/responses": responses, ":streamGenerateContent": generateContent };

/** Starts the model. `nextCall` gives `{name, input}`, or undefined to end the turn. */
export function mockModel(nextCall) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      const [, reply] = Object.entries(ENDPOINTS).find(([ending]) => pathname.endsWith(ending)) ?? [];
      if (!reply) return new Response("{}", { status: 404 });
      const body = await request.json();
      // A request with no tools is the client's own, such as for a title.
      const isAgent = body.tools?.length > 0;
      if (isAgent) requests.push(body);
      const events = reply(isAgent ? nextCall() : undefined, requests.length);
      return new Response(events, { headers: { "content-type": "text/event-stream" } });
    },
  });
  return { url: `http://127.0.0.1:${server.port}`, requests, stop: () => server.stop(true) };
}
