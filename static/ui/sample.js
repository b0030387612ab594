export const SAMPLE = `Hi team,

The notes: https://example.com/launch?ref=mail&utm_source=news.
Background (https://en.wikipedia.org/wiki/Sieve_(disambiguation)).

- [Pricing](https://example.org/pricing) is final.
- Common questions are at www.example.net/faq.
- <a href="https://example.com/?q=sift&amp;page=2">Page two</a>
- Staging: https://deploy:hunter2@staging.example.com:8443/
- Once more, the prices: **https://example.org/pricing**

Write to ana.lima+launch@example.com or jörg@example.org.
Ana's other address bounced (ana@example,com), so call her
on (202) 555-0143, or the London office on +44 20 7946 0958.
`;
