<?php
// Writes path:line of every method that ran to the file $TRACE.
\pcov\start();
register_shutdown_function(function () {
    $covered = \pcov\collect();
    $places = [];
    foreach ([...get_declared_classes(), ...get_declared_traits()] as $class) {
        foreach ((new ReflectionClass($class))->getMethods() as $method) {
            [$path, $start] = [$method->getFileName(), $method->getStartLine()];
            if (!isset($covered[$path])) continue;
            foreach (range($start, $method->getEndLine()) as $line)
                if (($covered[$path][$line] ?? 0) > 0) $places["$path:$start"] = true;
        }
    }
    file_put_contents(getenv('TRACE'), implode("\n", array_keys($places)));
});
