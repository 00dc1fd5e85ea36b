// Everything here is fiction, written for the sandbox.

export const ARTICLE = `Port Alden's night ferry goes electric

The last diesel ferry in Port Alden made its final crossing on Sunday, ending a service that had run for 61 years. People lined the quay in the rain to wave it off, and a few of them stayed to watch its replacement arrive. The new boat is so quiet that some did not notice it until it had tied up.

The Kestrel, built by Halvorsen Marine in Bergen, carries 340 passengers and 28 cars. It crosses Marrow Sound to Tern Island in 19 minutes, about as fast as the old boat did on a calm day. Its batteries charge at the pier while people get on and off, so the timetable has not had to change.

The Harbor Authority paid $24 million for the boat and its charging tower. The Coastal Transit Fund covered 60% of the cost, and Port Alden borrowed the rest. Officials expect to save $900,000 a year on fuel and repairs. They say that fares will stay as they are for the time being.

Not everyone is convinced. Islanders remember the winter when a storm cut the power for days and the ferry was their only way to reach a doctor. The Tern Island Council asked for a backup, and Northline Energy has agreed to install a battery bank at Gull Point by October. Until then, a chartered boat will stand by whenever bad weather is forecast.

The crew spent the spring learning to handle a vessel that gives almost no sound to steer by. Most say they miss the rumble, but not the fumes. Researchers at Alden University measured a 70% drop in underwater noise during trials in April. They hope that porpoises, which left the sound years ago, will come back.

If the first year goes well, the Harbor Authority will order two more boats for the Westhaven and Cape Lorne routes in 2029. The old ferry is not going far. It will be moored beside the Maritime Museum, where volunteers plan to turn its car deck into a café.`;
