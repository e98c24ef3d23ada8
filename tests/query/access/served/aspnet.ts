export const aspnet = {
  serve:
    "dotnet build -o out -p:UseAppHost=false --disable-build-servers && dotnet out/Shop.dll --urls http://127.0.0.1:$PORT",
  files: {
    "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
    "Shop.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup>
<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
</PropertyGroup></Project>`,
    "Program.cs": `
using Microsoft.AspNetCore.Authorization;
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddAuthentication().AddCookie();
builder.Services.AddAuthorization(options =>
{
    options.FallbackPolicy = new AuthorizationPolicyBuilder().RequireAuthenticatedUser().Build();
    options.AddPolicy("Cooks", policy => policy.RequireRole("cook"));
    options.AddPolicy("Anyone", policy => policy.RequireAssertion(_ => true));
});
var app = builder.Build();
app.MapControllers();
app.MapGet("/shut-fallback", () => "ok");
app.MapGet("/open", () => "ok").AllowAnonymous();
app.MapGet("/open-attribute", [AllowAnonymous] () => "ok");
app.MapGet("/shut-policy", () => "ok").RequireAuthorization("Cooks");
var guests = app.MapGroup("/guests").AllowAnonymous();
guests.MapGet("/open", () => "ok");
guests.MapGet("/shut-inline", (HttpContext context) => context.User.Identity.IsAuthenticated ? Results.Ok() : Results.Unauthorized());
app.Run();
`,
    "Pots.cs": `
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Filters;

public class NeedsKey : ActionFilterAttribute
{
    public override void OnActionExecuting(ActionExecutingContext context)
    {
        if (!context.HttpContext.Request.Headers.TryGetValue("X-Api-Key", out var key))
            context.Result = new UnauthorizedResult();
    }
}

[Authorize(Policy = "Cooks"), Route("pots")]
public class PotsController : ControllerBase
{
    [HttpGet("shut")] public string Shut() => "ok";
    [HttpGet("open"), AllowAnonymous] public string Open() => "ok";
}

[AllowAnonymous, Route("beds")]
public class BedsController : ControllerBase
{
    [HttpGet("open-overridden"), Authorize] public string Overridden() => "ok";
    [HttpGet("shut-filter"), NeedsKey] public string Keyed() => "ok";
    [HttpGet("shut-inline")]
    public IActionResult Inline()
    {
        if (!User.IsInRole("cook")) return Unauthorized();
        return Ok();
    }
}
`,
  },
};
