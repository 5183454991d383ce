export const treeCalls = {};
