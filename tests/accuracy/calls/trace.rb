# Prints the calls that really happen while a project's Minitest files run. An override counts as called.
#
#   cd ROOT && ruby -Ilib -Itest trace.rb OUTPUT 'test/**/*_test.rb'
require "set"

output, pattern = ARGV.shift(2)
root = "#{Dir.pwd}/"
lines = Set.new

# Minitest runs in a handler of its own, which comes before this earlier one.
at_exit do
  loaded = $LOADED_FEATURES.filter_map { |path| path.delete_prefix(root) if path.start_with?(root) }
  File.write(output, (loaded + lines.sort).join("\n"))
end

TracePoint.new(:call) do |call|
  next unless call.path.start_with?(root)

  caller = caller_locations(2, 1).first&.absolute_path
  lines << "#{call.path.delete_prefix(root)}:#{call.lineno}\t#{caller.delete_prefix(root)}" if caller&.start_with?(root)
end.enable

Dir[pattern].sort.each { |path| require File.expand_path(path) }
