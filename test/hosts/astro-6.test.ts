import { testBuilds } from "./astro-builds.ts";
import { astroHost } from "./astro-host.ts";
import { testOldSatteri } from "./astro-set-ups.ts";

const host = astroHost("astro-6", "astro-site");

testBuilds(host);
testOldSatteri(host);
