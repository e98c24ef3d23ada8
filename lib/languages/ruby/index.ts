// Ruby, with the Gemfile.

import type { Language } from "../../analysis/language.ts";
import { sourceFiles, tokensBy } from "../../analysis/tree-sitter/loaders.ts";
import { tests } from "./tests.ts";

/** The descriptor. */
export const ruby: Language = {
  id: "ruby",
  libraries: "rails sinatra sidekiq devise",
  buildTools: [
    {
      file: /^Gemfile$/,
      commands({ has }) {
        const rails = has("bin/rails");
        const test = has(".rspec") ? "bundle exec rspec" : rails ? "bin/rails test" : "bundle exec rake test";
        return rails ? ["bin/rails server", test] : [test];
      },
    },
  ],
  files: [
    sourceFiles([".rb", ".rake", ".ru", "Rakefile"], () => import("./facts.ts")),
    {
      role: "manifest",
      names: ["Gemfile", "gems.rb", ".gemspec"],
      load: async () => (await import("./gemfile.ts")).loadGemfileFacts(),
    },
  ],
  interpreters: { ".rb": /^j?ruby[\d.]*$/ },
  vendored: /(?:^|\/)(?:vendor\/(?:bundle|cache)|j?ruby\/\d[\d.]*\/(?:bundler\/)?gems|gems\/[\w-]+-\d+\.\d[\w.-]*)\//,
  tests,
  builtInMembers:
    /^(?:initialize|to_(?:s|json|param|query)|as_json|inspect|hash|name|class|send|method|display|dup|clone|freeze|tap|then|try|format|open|print|select|system|test|warn|(?:eql|equal|nil|blank|present|frozen|respond_to|is_a)\?)$/,
  makesNames: /\b(?:define_(?:singleton_)?method|(?:class|module)_eval|const_(?:set|missing))\b/,
  loadTokens: tokensBy(() => import("./syntax.ts")),
  loadOrms: async () => (await import("./orms.ts")).orms,
  loadAccess: async () => (await import("./access/index.ts")).loadAccess(),
  loadResolver: async () => (await import("./resolver.ts")).rubyResolver,
  loadFrameworks: async () => (await import("./frameworks/list.ts")).frameworks,
  loadSemantics: async () => (await import("./semantics.ts")).semantics,
  loadSymbols: async () => (await import("./symbols/index.ts")).loadRubySymbols(),
  loadTesting: async () => (await import("./runners.ts")).testing,
  loadDispatch: async () => (await import("./dispatch.ts")).dispatch,
  templates: {
    files: /\.(?:erb|jbuilder)$/,
    loadSymbols: async () => (await import("./templates.ts")).loadRubyTemplates(),
  },
};
