import type { ReactNode } from 'react';
import { Sheet } from '@/components/frame/sheet';

export default function Forbidden(): ReactNode {
  return <Sheet title="This page needs a higher role" intro="An admin can change your role on the People page." />;
}
