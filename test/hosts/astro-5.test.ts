import { testBuilds } from "./astro-builds.ts";
import { astroHost } from "./astro-host.ts";
import { testClientRouter, testDevServer } from "./astro-live.ts";
import { testBypass, testSetUps, testVerify } from "./astro-set-ups.ts";

const host = astroHost("astro-5", "astro-site");

testBuilds(host, testClientRouter);
testDevServer(host);
testSetUps(host);
testVerify(host);
testBypass(host, "extendMarkdownConfig", "false");
testBypass(host, "remarkPlugins", "[]");
