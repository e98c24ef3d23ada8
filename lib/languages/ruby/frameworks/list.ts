// The frameworks of Ruby. A file shows its use of one by a `require`, a superclass or an included module.
import { type Framework, unreadPatterns } from "../../../analysis/index.ts";
import { activeRecord } from "./active-record.ts";
import { rails } from "./rails/index.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  rails,
  activeRecord,
  ...unreadPatterns("routes", {
    cuba: /^cuba\.rb$/,
    grape: /^Grape::API(?:::Instance)?$/,
    hanami: /^Hanami::(?:Routes|API)$/,
    padrino: /^Padrino::Application$/,
    roda: /^Roda$/,
    sinatra: /^sinatra\.rb$|^Sinatra::(?:Base|Application)$/,
  }),
  ...unreadPatterns("models", {
    mongoid: /^Mongoid::Document$/,
    rom: /^ROM::Relation/,
    sequel: /^Sequel::Model/,
  }),
];
