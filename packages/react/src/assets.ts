import styles from "./styles/index.css?minified";
import script from "./viewer/start.ts?minified";

/** The minified stylesheet, for a `<style>` element. */
export const stylesheet: string = styles;

/** The minified viewer, for a `<script>` element that comes after the diffs. */
export const viewerScript: string = script;
