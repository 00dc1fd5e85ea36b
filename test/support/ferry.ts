import type { Draft } from '../../src/density/chain.ts';
import { ARTICLE } from '../../src/sandbox/page/samples.ts';

export const FERRY_TITLE = "Port Alden's night ferry goes electric";

export const ferry = (title = FERRY_TITLE): string => ARTICLE.replace(FERRY_TITLE, title);

/** A chain for `ferry()` that meets every rule, for the fake model to send. */
export const FERRY_STEPS: Draft[] = [
  {
    missing: ['Port Alden'],
    summary:
      'This article describes how the town of Port Alden has replaced its old diesel ferry with a quiet electric boat. It goes on to discuss what the new boat cost, who paid for it, and why some of the people who rely on it are worried about what will happen when the power fails in bad weather.',
  },
  {
    missing: ['Kestrel', '340 passengers'],
    summary:
      'Port Alden has replaced its old diesel ferry with the Kestrel, a quiet electric boat that carries 340 passengers and charges at the pier. The article discusses what the boat cost and who paid for it, and why some of the islanders who rely on it worry about power cuts in bad weather.',
  },
  {
    missing: ['Harbor Authority', '$24 million'],
    summary:
      'Port Alden has replaced its old diesel ferry with the Kestrel, a quiet electric boat that carries 340 passengers and charges at the pier. The Harbor Authority paid $24 million and expects to save on fuel and repairs, though some of the islanders who rely on it worry about power cuts in bad weather.',
  },
  {
    missing: ['Tern Island', 'Northline Energy'],
    summary:
      'Port Alden has replaced its diesel ferry to Tern Island with the Kestrel, a quiet electric boat that carries 340 passengers and charges at the pier. The Harbor Authority paid $24 million and expects to save on fuel. Islanders worry about power cuts in bad weather, so Northline Energy will install a battery bank.',
  },
  {
    missing: ['Gull Point', 'Alden University'],
    summary:
      'Port Alden replaced its diesel ferry to Tern Island with the electric Kestrel, which carries 340 passengers and charges at the pier. The Harbor Authority paid $24 million. Islanders fear power cuts, so Northline Energy will install a battery bank at Gull Point, while Alden University measured a 70% drop in underwater noise.',
  },
];
