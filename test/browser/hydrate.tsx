import { useEffect } from "react";
import { hydrateRoot } from "react-dom/client";
import { CodeDiff, type CodeDiffProps } from "../../packages/react/src/public.ts";

function App({ onHydrated, ...props }: CodeDiffProps & { onHydrated: () => void }) {
  useEffect(onHydrated);
  return <CodeDiff {...props} />;
}

Object.assign(window, {
  hydrate: (props: CodeDiffProps) =>
    new Promise<void>((resolve) => {
      hydrateRoot(document.querySelector("main"), <App {...props} onHydrated={resolve} />);
    }),
});
