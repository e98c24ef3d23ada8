// Prints the calls that javac resolves under some folders. Dependencies and annotation processors are left out.
//
//   cd ROOT && java Javac.java FOLDER...
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

public class Javac {
  static Path fileOf(TreePath place) {
    return Path.of("").toAbsolutePath().relativize(Path.of(place.getCompilationUnit().getSourceFile().toUri()));
  }

  public static void main(String[] folders) throws Exception {
    List<Path> sources = new ArrayList<>();
    for (String folder : folders) {
      try (var all = Files.walk(Path.of(folder))) {
        all.filter(path -> path.toString().endsWith(".java")).forEach(sources::add);
      }
    }
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    var task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, files);
    var units = task.parse();
    task.analyze();
    var trees = Trees.instance(task);
    for (var unit : units) {
      System.out.println(fileOf(new TreePath(unit)));
      new TreePathScanner<Void, Void>() {
        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
          var element = trees.getElement(getCurrentPath());
          var place = element == null ? null : trees.getPath(element);
          if (place != null && place.getLeaf() instanceof MethodTree method && method.getReturnType() != null) {
            var home = place.getCompilationUnit();
            long end = trees.getSourcePositions().getEndPosition(home, method.getReturnType());
            if (end >= 0) System.out.println(fileOf(place) + ":" + home.getLineMap().getLineNumber(end) + "\t" + fileOf(getCurrentPath()));
          }
          return super.visitMethodInvocation(call, unused);
        }
      }.scan(unit, null);
    }
  }
}
