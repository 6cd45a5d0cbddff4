export { default } from '../../capabilities/[id]/page';
