import { testBuilds } from "./astro-builds.ts";
import { astroHost } from "./astro-host.ts";

testBuilds(astroHost("starlight"));
