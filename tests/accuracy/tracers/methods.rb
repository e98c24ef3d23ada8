# Writes path:line of every method that ran to the file $TRACE. Exit handlers run in reverse, so this follows Minitest's.
require "coverage"
Coverage.start(methods: true)
at_exit do
  places = Coverage.result.flat_map do |path, covered|
    covered[:methods].filter_map { |(_, _, line), calls| "#{path}:#{line}" if calls.positive? }
  end
  File.write(ENV.fetch("TRACE"), places.join("\n"))
end
