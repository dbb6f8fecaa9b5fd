import { testBuilds } from "./astro-builds.ts";
import { astroHost } from "./astro-host.ts";
import { testBypass } from "./astro-set-ups.ts";

const host = astroHost("astro-7-unified", "astro-site");

testBuilds(host);
testBypass(host, "remarkPlugins", "[]");
