/** Works a function out once for each object. It is for objects that never change, as lists and items. */
export function memoize<A extends object, R>(compute: (argument: A) => R): (argument: A) => R {
  const results = new WeakMap<A, R>();
  return (argument) => {
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument) as R;
  };
}
