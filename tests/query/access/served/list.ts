// Applications that can really be served, each with the shell command that serves it on $PORT.
export { aspnet } from "./aspnet.ts";
export { express } from "./express.ts";
export { gin, netHttp } from "./go.ts";
export { laravel } from "./laravel.ts";
export { django, fastapi, flask } from "./python.ts";
export { rails } from "./rails.ts";
