// The names of what guards an ASP.NET endpoint.

/** Authorization, which `AllowAnonymous` lifts. */
export const AUTHORIZES = /^(?:(?:Abp)?Authorize(?:Attribute|Filter)?|RequireAuthorization)$/;

/** The framework's filters, and the bases of the project's own. They run for anonymous endpoints too. */
export const FILTERS =
  /^(?:(?:Action|Service|Type)Filter(?:Attribute)?|I(?:Async)?(?:Action|Authorization|Resource)Filter|(?:Auto)?Validate\w*Token)$/;
