import { eraseRoute } from '@/lib/web/erase-route';

export const POST = eraseRoute('article', 'Erase an article, with every revision');
