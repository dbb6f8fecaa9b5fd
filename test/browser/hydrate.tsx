import { useEffect, useState } from "react";
import { hydrateRoot } from "react-dom/client";
import { CodeDiff, type CodeDiffProps } from "../../packages/react/src/public.ts";

function App({ onHydrated, ...props }: CodeDiffProps & { onHydrated: () => void }) {
  // A host renders again after it hydrates.
  const [hydrated, setHydrated] = useState(false);
  useEffect(() => (hydrated ? onHydrated() : setHydrated(true)));
  return <CodeDiff {...props} />;
}

Object.assign(window, {
  hydrate: (props: CodeDiffProps) =>
    new Promise<void>((resolve) => {
      hydrateRoot(document.querySelector("main"), <App {...props} onHydrated={resolve} />);
    }),
});
