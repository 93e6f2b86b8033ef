// A product's own list page, with the export button beside its filters.
const CUSTOMERS = [
  { number: '000003', name: 'Fjord Freight 3', status: 'ACTIVE', creditLimit: 13000 },
  { number: '000006', name: 'Brücke Textiles 6', status: 'ACTIVE', creditLimit: 27000 },
  { number: '000009', name: '长江 Bakery 9', status: 'ACTIVE', creditLimit: 81000 },
  { number: '000012', name: 'Granite Tools 12', status: 'ACTIVE', creditLimit: 74000 },
  { number: '000015', name: 'Étoile Labs 15', status: 'ACTIVE', creditLimit: 35000 },
  { number: '000018', name: 'Étoile Textiles 18', status: 'ACTIVE', creditLimit: 19500 },
  { number: '000021', name: 'Alder Textiles 21', status: 'CLOSED', creditLimit: 94500 },
  { number: '000033', name: 'Alder Tools 33', status: 'CLOSED', creditLimit: 69000 },
];

const form = document.querySelector('form');
const button = document.querySelector('sluice-export-button');

// A real product asks its own server for a token here. The demo's link brings one along.
function adoptToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) sessionStorage.setItem('sluice.token', given);
  history.replaceState(null, '', location.pathname);
}

button.getToken = () => {
  const token = sessionStorage.getItem('sluice.token');
  if (!token) throw new Error('Open this page by the link that ./sluice demo prints.');
  return token;
};

function applyFilters() {
  const { search, status } = Object.fromEntries(new FormData(form));
  button.filters = status ? { status: { eq: status } } : {};
  button.request = { search };

  const matches = (customer) =>
    (!status || customer.status === status) &&
    `${customer.number} ${customer.name}`.toLowerCase().includes(search.toLowerCase());
  document.querySelector('tbody').replaceChildren(...CUSTOMERS.filter(matches).map(row));
}

function row({ number, name, status, creditLimit }) {
  const cells = [number, name, status === 'ACTIVE' ? 'Active' : 'Closed', creditLimit.toLocaleString()];
  const element = document.createElement('tr');
  cells.forEach((text) => (element.insertCell().textContent = text));
  return element;
}

form.addEventListener('input', applyFilters);
form.addEventListener('submit', (event) => event.preventDefault());
adoptToken();
applyFilters();
