import { testBuilds } from "./astro-builds.ts";
import { astroHost } from "./astro-host.ts";

testBuilds(astroHost("astro-7-unified", "astro-site"));
