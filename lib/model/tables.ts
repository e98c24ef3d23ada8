// What a language tells the code that finds a route's reads and writes: how each of its ORMs spells a query.

/**
 * One ORM. The patterns for `methods` are tried on a method's name. All the others are tried on `receiver.name`, where
 * `receiver` is the name before the dot, or nothing.
 */
export interface Orm {
  /** The `framework` of its models. */
  id: string;
  methods: {
    /** On a model, a query or a repository, these read its table. */
    reads: RegExp;
    /** On the same, these write it. */
    writes: RegExp;
    /** On one record, these write its table. */
    saves?: RegExp;
    /** These only lead to a query, as a manager does. */
    passes?: RegExp;
    /** These also read the models and the relations that their arguments name. */
    joins?: RegExp;
  };
  /** The calls that read the models among their arguments, and give a query of the first. */
  selects?: RegExp;
  /** The calls that write the models or the records that they are given. */
  stores?: RegExp;
  /** The calls that give a model's repository or a table's query, and run nothing yet. */
  opens?: RegExp;
  /** The calls that write the records which their function has changed. */
  flushes?: RegExp;
  /** A name that stands for a model's table. The first group that matches is the model's name, in any case or number. */
  named?: RegExp;
  /** The declaration of a repository or a set of rows, with its attributes. Its first group is the model's name. */
  holders?: RegExp;
  /** The declaration of a set of rows that is read wherever it is used whole, as in a loop. */
  sets?: RegExp;
  /** The fields by which a class, such as a generic view or a form, stands for a model. */
  fields?: readonly string[];
  /** Using a record's relation runs a query. */
  isLazy?: true;
  /** A handler's parameter whose type is a model is loaded for it. */
  bindsParameters?: true;
  /** The annotation of a controller's methods that load records before each of its handlers. */
  loader?: string;
}
