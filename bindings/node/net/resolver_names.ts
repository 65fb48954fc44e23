/** What `dns` and `dns/promises` have beside `lookup`. All of it asks name servers directly. */
export const resolverNames: string[] = [
  ...['Resolver', 'getServers', 'setServers', 'lookupService', 'reverse', 'setDefaultResultOrder'],
  ...['', '4', '6', 'Any', 'Caa', 'Cname', 'Mx', 'Naptr', 'Ns', 'Ptr', 'Soa', 'Srv', 'Txt'].map(
    (kind) => `resolve${kind}`,
  ),
];
