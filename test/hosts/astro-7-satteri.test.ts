import { testBuilds } from "./astro-builds.ts";
import { astroHost } from "./astro-host.ts";
import { testClientRouter, testDevServer } from "./astro-live.ts";
import {
  importSatteri,
  testBypass,
  testConfigTypes,
  testSetUps,
  testVerify,
} from "./astro-set-ups.ts";

const host = astroHost("astro-7-satteri", "astro-site");

testBuilds(host, testClientRouter);
testDevServer(host);
testSetUps(host);
testVerify(host);
testBypass(host, "extendMarkdownConfig", "false");
testBypass(host, "processor", "satteri()", importSatteri);
testConfigTypes(host);
