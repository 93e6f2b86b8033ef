// Who is signed in. The token arrives in the address's fragment, which browsers never send, and stays in this tab.
const KEY = 'sluice.token';
let expired = false;

/** Fires `change` at each sign-in and sign-out, and `renew` when only the token is new. */
export const session = new EventTarget();

export const token = () => sessionStorage.getItem(KEY);
export const hasExpired = () => expired;

/** `viewInUse` is the address that the token took the place of. A newer token of the same user leaves it as it is. */
export function adoptToken(viewInUse) {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  const userBefore = JSON.stringify(currentUser());
  if (given !== null) sessionStorage.setItem(KEY, given);
  const isRenewal = viewInUse && currentUser() && JSON.stringify(currentUser()) === userBefore;
  if (given !== null) history.replaceState(null, '', isRenewal ? viewInUse : '#/tasks');
  session.dispatchEvent(new Event(isRenewal ? 'renew' : 'change'));
}

export function signOut({ refused = false } = {}) {
  expired = refused;
  sessionStorage.removeItem(KEY);
  session.dispatchEvent(new Event('change'));
}

/** What the token says, unverified: it only decides what the page offers. */
export function currentUser() {
  try {
    const payload = token().match(/^[\w-]+\.([\w-]+)\.[\w-]+$/)[1];
    const bytes = Uint8Array.from(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
    const claims = JSON.parse(new TextDecoder().decode(bytes));
    const scopes = [claims.scope ?? []].flat().join(' ').split(' ');
    const isOperator = scopes.includes('operator');
    const isAdmin = isOperator || scopes.includes('tenant-admin');
    return { name: String(claims.sub), tenant: String(claims.tenant), isAdmin, isOperator };
  } catch {
    return null;
  }
}
