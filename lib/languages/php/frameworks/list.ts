// The frameworks of PHP.
import { type Framework, unreadPatterns } from "../../../analysis/index.ts";
import { doctrine } from "./doctrine.ts";
import { eloquent } from "./laravel/eloquent.ts";
import { laravel } from "./laravel/index.ts";
import { symfony } from "./symfony/index.ts";

/** Adding one takes its module and a line here. */
export const frameworks: readonly Framework[] = [
  laravel,
  eloquent,
  symfony,
  doctrine,
  ...unreadPatterns("routes", {
    "api-platform": /^ApiPlatform\\.*\\ApiResource$/,
    cakephp: /^Cake\\Routing\\RouteBuilder$/,
    codeigniter: /^CodeIgniter\\Router\\RouteCollection$/,
    dingo: /^Dingo\\Api\\Routing\\Router$/,
    drupal: /^Drupal\\Core\\Controller\\ControllerBase$/,
    easyadmin: /^EasyCorp\\.*\\AbstractDashboardController$/,
    fastroute: /^FastRoute\\RouteCollector$/,
    filament: /^Filament\\PanelProvider$/,
    fortify: /^Laravel\\Fortify\\Fortify$/,
    hyperf: /^Hyperf\\HttpServer\\(?:Router\\Router|Annotation\\(?:Auto)?Controller)$/,
    jetstream: /^Laravel\\Jetstream\\Jetstream$/,
    laminas: /^Laminas\\Router\\Http\\|^Mezzio\\Application$/,
    "laravel-route-attributes": /^Spatie\\RouteAttributes\\/,
    nova: /^Laravel\\Nova\\NovaApplicationServiceProvider$/,
    slim: /^Slim\\(?:App|Factory\\AppFactory)$/,
    "symfony-docblock-annotations": /^@(?:Route|Rest\\\w+)$/,
    thinkphp: /^think\\facade\\Route$/,
    wordpress: /^register_rest_route$/,
    yii: /^yii\\(?:web|rest)\\(?:Active)?Controller$/,
  }),
  ...unreadPatterns("models", {
    "cakephp-orm": /^Cake\\ORM\\Table$/,
    cycle: /^Cycle\\Annotated\\Annotation\\Entity$/,
    "doctrine-docblock-annotations": /^@ORM\\Entity$/,
    "doctrine-odm": /^Doctrine\\ODM\\MongoDB\\Mapping\\/,
    "yii-active-record": /^yii\\db\\ActiveRecord$/,
  }),
];
